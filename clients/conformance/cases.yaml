# What every client must do. README.md explains the keys.

known answers:
  ladders in a word list:
    job: {call: AllLadders, summary: after, request: &hit {beginWord: hit, endWord: cog, wordList: &words [hot, dot, dog, lot, log, cog]}}
    items: &hit_ladders [[hit, hot, dot, dog, cog], [hit, hot, lot, log, cog]]
    summary: &hit_summary {count: "2", length: 5, outcome: OUTCOME_FOUND, pin: ""}
  ladders in a dictionary, summary first:
    job: {call: AllLadders, summary: before, request: {<<: &cold {beginWord: cold, endWord: warm, dictionary: en}, offset: "4"}}
    items: [[cold, cord, word, worm, warm], [cold, wold, word, worm, warm]]
    summary: &cold_summary {count: "6", length: 5, outcome: OUTCOME_FOUND, pin: &en en@6b8e005d181e3fc0}
  equal ends:
    job: {call: AllLadders, request: {<<: *cold, endWord: cold}}
    items: [[cold]]
  no ladder:
    job: {call: AllLadders, summary: after, request: {<<: *cold, endWord: xxxx}}
    summary: {count: "0", length: 0, outcome: OUTCOME_END_NOT_LISTED, pin: *en}
  a limit of 0:
    job: {call: AllLadders, summary: after, request: {<<: *cold, limit: 0}}
    summary: *cold_summary
  rules:
    job: {call: AllLadders, request: {<<: *hit, rules: {avoid: [dot]}}}
    items: [[hit, hot, lot, log, cog]]
  add or drop:
    job: {call: AllLadders, request: {beginWord: cat, endWord: goat, wordList: [cot, coat, goat], rules: {addOrDrop: true}}}
    items: [[cat, coat, goat]]
  rearranging:
    job: {call: AllLadders, request: {beginWord: ab, endWord: ba, wordList: [ba], rules: {rearrange: true}}}
    items: [[ab, ba]]
  a count of 2^200:
    job: {call: AllLadders, summary: after, request: {graph: diamonds200, offset: "1606938044258990275541962092341162602522202993782792835301373"}}
    ladders: 3
    summary: {count: "1606938044258990275541962092341162602522202993782792835301376", length: 401, outcome: OUTCOME_FOUND}
  Length:
    job: {call: Length, request: *cold}
    items: [&cold_length {length: 5, outcome: OUTCOME_FOUND, dictionary: *en}]
  Count:
    job: {call: Count, request: *hit}
    items: [*hit_summary]
  Solve:
    job: {call: Solve, request: *hit}
    items: [{count: "2", length: 5, outcome: OUTCOME_FOUND, ladder: {words: [hit, hot, dot, dog, cog]}}]
  Neighbors:
    job: {call: Neighbors, request: {word: dot, endWord: cog, wordList: *words}}
    items: [{word: dot, listed: true, neighbors: [{word: dog, steps: 1}, {word: lot, steps: 2}, {word: hot, steps: 3}]}]
  Neighbors of a typo:
    job: {call: Neighbors, request: {word: " Huas", wordList: [haus, maus]}}
    items: [{word: huas, listed: false, suggestions: [haus]}]
  CheckLadder:
    job: {call: CheckLadder, request: {words: [hit, hot, cog], endWord: cog, wordList: *words}}
    items: [{valid: false, faults: [{index: 2, reason: REASON_NOT_ONE_LETTER_APART}], complete: false, shortestLength: 5}]
  LadderGraph:
    job: {call: LadderGraph, request: {<<: *hit, endWord: hot}}
    items: [{word: hit, layer: 0, count: "1"}, {word: hot, layer: 1, parents: [hit], count: "1"}]
  an empty stream:
    job: {call: LadderGraph, request: {<<: *cold, endWord: xxxx}}
  Distances:
    job: {call: Distances, request: {endWord: cog, wordList: *words, maxSteps: 1}}
    items: [{word: cog, steps: 0}, {word: dog, steps: 1}, {word: log, steps: 1}]
  GeneratePuzzles:
    job: {call: GeneratePuzzles, request: {beginWord: hot, endWord: dog, wordList: *words}}
    items: [{beginWord: hot, endWord: dog, length: 3, count: "1", solution: {words: [hot, dot, dog]}}]
  ListDictionaries:
    job: {call: ListDictionaries}
    items: as the plain stub
  Survey:
    job: {call: Survey, request: {dictionary: en-common, letters: 3, maxExamples: 2}}
    items: as the plain stub
  DailyPuzzle:
    job: {call: DailyPuzzle, request: {date: "2024-03-04"}}
    items: as the plain stub
  a puzzle with its rungs:
    job: {call: GeneratePuzzles, request: {beginWord: hit, endWord: cog, wordList: *words, withRungs: true}}
    items: as the plain stub
  the package's version:
    job: {call: Version}
    items: the server's version

shapes and scores:
  extra steps, summary first:
    job: {call: AllLadders, summary: before, request: {<<: *hit, shape: {extraSteps: 2}}}
    items: [[hit, hot, dot, lot, log, dog, cog], [hit, hot, lot, dot, dog, log, cog]]
    summary: {count: "2", length: 7, outcome: OUTCOME_FOUND}
  rungs:
    job: {call: AllLadders, summary: after, request: {<<: *hit, shape: {rungs: ["", "l??", ""]}}}
    items: [[hit, hot, lot, log, cog]]
    summary: {count: "1"}
  none of a length:
    job: {call: AllLadders, summary: after, request: {<<: *hit, shape: {length: 3}}}
    summary: {count: "0", outcome: OUTCOME_NONE_OF_THAT_SHAPE}
  scores, summary first:
    job: {call: AllLadders, summary: before, request: {<<: *hit, wordScores: [2, 1, 2, 2, 2, 2], rules: {minScore: 2}}}
    items: [[hit, hot, lot, log, cog]]
    summary: {count: "1", length: 5}
  scores in a batch:
    job: {call: BatchLength, pairs: [[hit, dot]], request: {wordList: *words, wordScores: [2, 1, 2, 2, 2, 2], rules: {minScore: 2}}}
    items: [{length: 0, outcome: OUTCOME_END_NOT_LISTED}]
  a summary that comes with the ladders:
    job: {call: AllLadders, summary: after, request: {<<: *cold, offset: "5", withSummary: true}}
    items: [[cold, wold, word, worm, warm]]
    summary: *cold_summary
  two scores for one word:
    job: {call: Count, request: {beginWord: aa, endWord: ab, wordList: [ab, AB], wordScores: [1, 2]}}
    error: {code: INVALID_ARGUMENT, reason: CONFLICTING_SCORES, field: word_scores}

no shortcuts:
  listed:
    job: {call: AllLadders, summary: after, request: &no_shortcuts {<<: *cold, shape: {extraSteps: 1, noShortcuts: true}}}
    items: as the plain stub
    summary: &no_shortcuts_summary {count: "39", length: 6, outcome: OUTCOME_FOUND, pin: *en}
  counted:
    job: {call: Count, request: *no_shortcuts}
    items: [*no_shortcuts_summary]
  solved:
    job: {call: Solve, request: *no_shortcuts}
    items: as the plain stub
  sampled:
    job: {call: Sample, request: {<<: *no_shortcuts, limit: 3}}
    items: as the plain stub
  as a graph:
    job: {call: LadderGraph, request: *no_shortcuts}
    items: as the plain stub

pages:
  after a ladder:
    job: {call: AllLadders, summary: after, request: {<<: *hit, after: [hit, hot, dot, dog, cog]}}
    items: [[hit, hot, lot, log, cog]]
    summary: *hit_summary
  after the last:
    job: {call: AllLadders, request: {<<: *hit, after: [hit, hot, lot, log, cog]}}
  after what is not one of them:
    job: {call: AllLadders, request: {<<: *hit, after: [hit, cog]}}
    error: {code: INVALID_ARGUMENT, field: after}
  after, in a shuffle:
    job: {call: AllLadders, request: {<<: *hit, after: [hit, hot, dot, dog, cog], shuffleSeed: 0}}
    error: {code: INVALID_ARGUMENT, reason: AFTER_WITH_SHUFFLE, field: after}

too many to count:
  the count is refused:
    job: {call: Count, request: &long {graph: cube8, shape: {length: 41}}}
    error: &too_many {code: RESOURCE_EXHAUSTED, reason: LIMIT_EXCEEDED}
  a summary that is asked for may be refused:
    server: &two_digits {flags: [--max-count-digits=2]}
    job: {call: AllLadders, request: {graph: cube8, limit: 1, withSummary: true}}
    error: *too_many
  they are listed:
    job: {call: AllLadders, request: {<<: *long, limit: 100}}
    items: as the plain stub
  they are sampled:
    job: {call: Sample, request: {<<: *long, limit: 5, seed: 7}}
    items: as the plain stub

samples:
  one by default:
    job: {call: Sample, request: {<<: *hit, rules: {avoid: [dot]}}}
    items: [{ladders: [{words: [hit, hot, lot, log, cog]}], estimatedCount: 1, standardError: 0, length: 5, outcome: OUTCOME_FOUND}]
  the estimate alone:
    job: {call: Sample, request: {<<: *cold, limit: 0}}
    items: [{<<: *cold_length, estimatedCount: 6, standardError: 0}]

landscapes:
  peaks and basins:
    job: {call: Peaks, request: {<<: &hills {wordList: [aa, ab, ba, bb], wordScores: [0, 1, 3, 0.5]}, withBasins: true}}
    items: [{words: [ba], score: 3, basin: "3"}, {words: [ab], score: 1, basin: "3"}]
  the highest peak:
    job: {call: Peaks, request: {<<: *hills, limit: 1}}
    items: [{words: [ba], score: 3}]
  a least gain levels a peak:
    job: {call: Peaks, request: {<<: *hills, rules: {minGain: 1}}}
    items: [{words: [ba], score: 3}]
  a climb by gain:
    job: {call: Climb, request: {<<: *hills, beginWord: aa, maxLadders: 5}}
    items:
      - ladders: [{words: [aa, ba], chance: 0.75}, {words: [aa, ab], chance: 0.25}]
        visits: [{word: aa, score: 0, chance: 1}, {word: ba, score: 3, chance: 0.75, stops: true}, {word: ab, score: 1, chance: 0.25, stops: true}]
  a climb by equal steps, to a word:
    job: {call: Climb, request: {<<: *hills, beginWord: aa, endWord: ab, choice: CHOICE_EQUAL, maxLadders: 5, maxWords: 0}}
    items: [{ladders: [{words: [aa, ab], chance: 0.5}]}]
  a greedy climb from every word:
    job: {call: Climb, request: {<<: *hills, choice: CHOICE_GREEDY, maxWords: 1}}
    items: [{visits: [{word: ba, score: 3, chance: 0.75, stops: true}]}]
  a climb with a least gain:
    job: {call: Climb, request: {<<: *hills, beginWord: aa, rules: {minGain: 3}}}
    items: [{visits: [{word: aa, score: 0, chance: 1, stops: true}]}]
  a climb of many messages:
    job: {call: Climb, request: {landscape: cube8, maxLadders: 4000}}
    items: as the plain stub
  a least gain in another call:
    job: {call: AllLadders, summary: after, request: {<<: *hills, beginWord: aa, endWord: ab, rules: {uphill: true, minGain: 1}}}
    summary: {count: "0", outcome: OUTCOME_NOT_CONNECTED}
  peaks with no scores:
    job: {call: Peaks, request: {dictionary: en}}
    error: &no_scores {code: INVALID_ARGUMENT, reason: NO_SCORES}
  a climb with no scores:
    job: {call: Climb, request: {dictionary: en}}
    error: *no_scores

reading words:
  a list:
    job: {call: ReadWords, request: {text: "1. Cot\n2. cat"}}
    items: [{wordList: [cat, cot]}]
  a table with a title and a missing score:
    job: {call: ReadWords, request: {text: "My first assay\nsequence,fitness\nAA,1\nAC,\nCC,2.5"}}
    items: as the plain stub
  a text with two readings:
    job: {call: ReadWords, request: {text: &two_measures "sequence,count,log_enrichment\nAA,900,-1\nAC,3,2"}}
    error: {code: INVALID_ARGUMENT, reason: AMBIGUOUS_TEXT, field: text, option: score-column, choices: [count, log_enrichment, none]}
  the same with a choice made:
    job: {call: ReadWords, request: {text: *two_measures, options: {score-column: log_enrichment}}}
    items: [{wordList: [aa, ac], wordScores: [-1, 2]}]
  a text of many messages:
    job: {call: ReadWords, request: {text: 20000}}
    items: as the plain stub

index widths:
  1 byte:
    job: {call: AllLadders, request: {graph: grid10}}
    ladders: 100
    index_width: 1
  2 bytes:
    job: {call: AllLadders, batches: true, request: {graph: grid130}}
    ladders: 16900
    index_width: 2
  4 bytes:
    job: {call: AllLadders, request: {graph: grid190}}
    ladders: 36100
    index_width: 4

pairs:
  each outcome:
    job: {call: BatchLength, pairs: [[hit, cog], [hit, xxx], [zzz, cog]], request: {wordList: *words}}
    items:
      - {length: 5, outcome: OUTCOME_FOUND}
      - {length: 0, outcome: OUTCOME_END_NOT_LISTED}
      - {length: 0, outcome: OUTCOME_NOT_CONNECTED}
  none:
    job: {call: BatchLength, pairs: [], request: &cube {dictionary: cube8, withCounts: true}}
  more than one request holds:
    server: {flags: [--max-words=1000]}
    job: {call: BatchLength, pairs: 3001, request: *cube}
    answers: 3001
    refusals: [1, 1]
  more than one request holds beside its other lists:
    server: {flags: [--max-words=1000]}
    job: {call: BatchLength, pairs: 3001, request: {<<: *cube, rules: {avoid: *words}}}
    answers: 3001
    refusals: [1, 1]
  more bytes than one request holds:
    server: {flags: [--max-request-bytes=8KiB]}
    job: {call: BatchLength, pairs: 3001, request: *cube}
    answers: 3001
    refusals: [1, 1]
  more than the server's memory holds:
    # These pairs need about 8 MiB, so this is well clear of fitting.
    server: {flags: [--max-memory-bytes=6500KiB], folder: cube8}
    job: {call: BatchLength, pairs: 60000, request: *cube}
    answers: 60000
    refusals: [1, 4]
  a word list that leaves no room for a pair is sent once:
    server: {flags: [--max-words=1000]}
    job: {call: BatchLength, pairs: 900, request: {wordList: 999}}
    error: {<<: &too_large {code: RESOURCE_EXHAUSTED, reason: LIMIT_EXCEEDED}, metadata: {flag: --max-words, limit: "1000"}}
    refusals: [1, 1]
  a word list of too many bytes is sent once:
    server: {flags: [--max-request-bytes=8KiB]}
    job: {call: BatchLength, pairs: 900, request: {wordList: 2000}}
    error: {<<: *too_large, metadata: {flag: --max-request-bytes, limit: "8192"}}
    refusals: [1, 1]
  a word list that takes too much memory is sent once:
    server: {flags: [--max-memory-bytes=2MiB], folder: cube8}
    job: {call: BatchLength, pairs: 900, request: {wordList: 200000}}
    error: {<<: *too_large, metadata: {flag: --max-memory-bytes, limit: "2097152"}}
    refusals: [1, 1]
  a bad pair is named by its index among all:
    server: {flags: [--max-words=1000]}
    job: {call: BatchLength, pairs: 3001, badPairs: {2500: ["", aaaaaaaa]}, request: *cube}
    answers: 3001
    error:
      code: INVALID_ARGUMENT
      reason: EMPTY_WORD
      field: "begin_words[2500]"
      metadata: {field: "begin_words[2500]", index: "2500"}
      message: as the plain stub
  a bad pair that is alone in its request keeps the server's advice:
    server: {flags: [--max-words=2]}
    job: {call: BatchLength, pairs: 5, badPairs: {3: [aaaaaaaa, a]}, request: *cube}
    answers: 5
    error:
      reason: LENGTH_MISMATCH
      metadata: {field: "end_words[3]", index: "3", see: rules.add_or_drop}
      message: as the plain stub

errors:
  a bad field:
    job: {call: Length, request: {<<: *cold, beginWord: " "}}
    error: {code: INVALID_ARGUMENT, reason: EMPTY_WORD, field: begin_word}
  a bad field of a stream:
    job: {call: AllLadders, request: {<<: *cold, beginWord: " "}}
    error: {code: INVALID_ARGUMENT, reason: EMPTY_WORD, field: begin_word}
  an unknown dictionary:
    job: {call: AllLadders, request: {<<: *cold, dictionary: nothing}}
    error: {code: NOT_FOUND, reason: UNKNOWN_DICTIONARY, field: dictionary}
  a negative offset:
    job: {call: AllLadders, request: {<<: *cold, offset: "-1"}}
    error: {code: INVALID_ARGUMENT, reason: BAD_OFFSET, field: offset}

resuming:
  a server killed and restarted:
    fault: {after_bytes: 300000, then: restart}
    job: {call: AllLadders, summary: after, request: {graph: grid130, offset: "100", limit: 16000}}
    ladders: 16000
    summary: {count: "16900", length: 8, outcome: OUTCOME_FOUND}
  shuffled:
    fault: {after_bytes: 200000, then: restart}
    job: {call: AllLadders, request: {graph: cube8, shuffleSeed: 0, offset: "77", limit: 39000}}
    items: as the plain stub
  past 64 bits:
    fault: {after_bytes: 120000, then: restart}
    job: {call: AllLadders, request: {graph: diamonds70, offset: "1000000000000000000000", limit: 800}}
    ladders: 800
  a replica lost behind nginx:
    server: {nginx: true}
    fault: {after_bytes: 200000, then: cut}
    job: {call: AllLadders, request: &cube8 {graph: cube8}}
    ladders: 40320
  longer ladders:
    fault: {after_bytes: 100000, then: restart}
    job: {call: AllLadders, request: {graph: cube8, shape: {extraSteps: 2}, limit: 30000}}
    items: as the plain stub
  ladders that cannot be counted:
    # A server walks to a small offset with no count. This one refuses it, so only `after` will do.
    server: *two_digits
    fault: {after_bytes: 100000, then: restart}
    job: {call: AllLadders, request: {<<: *long, limit: 6000}}
    items: as the plain stub
  a page with an offset and a summary, cut twice:
    fault: {after_bytes: 100000, then: cut, times: 2}
    job:
      call: AllLadders
      summary: after
      request:
        graph: cube8
        after: [aaaaaaaa, aaaaaaab, aaaaaabb, aaaaabbb, aaaabbbb, aaabbbbb, aabbbbbb, abbbbbbb, bbbbbbbb]
        offset: "77"
        limit: 39000
        withSummary: true
    items: as the plain stub
    summary: {count: "40320"}
  a connection that goes silent:
    fault: {after_bytes: 200000, then: go silent}
    job: {call: AllLadders, request: *cube8}
    ladders: 40320
  a stream that ends with no trailers:
    fault: {after_bytes: 200000, then: end the stream}
    job: {call: AllLadders, request: *cube8}
    ladders: 40320
  a stream that is cancelled by another:
    fault: {after_bytes: 200000, then: cancel the stream}
    job: {call: AllLadders, request: *cube8}
    ladders: 40320
  progress renews the retries:
    fault: {after_bytes: 100000, then: cut, times: 6}
    job: {call: AllLadders, retries: 4, request: {graph: cube9, limit: 30000}}
    ladders: 30000
  a changed dictionary:
    fault: {after_bytes: 200000, then: change the dictionary}
    job: {call: AllLadders, request: *cube8}
    ladders: 40320
    error: &changed {code: FAILED_PRECONDITION, reason: DICTIONARY_CHANGED, field: dictionary}
  spent retries:
    fault: {after_bytes: 200000, then: stay down}
    job: {call: AllLadders, retries: 2, request: *cube8}
    ladders: 40320
    error: {code: UNAVAILABLE}
  pairs:
    fault: {after_bytes: 200000, then: restart}
    job: {call: BatchLength, pairs: 110000, request: *cube}
    answers: 110000
  pairs, and a changed dictionary:
    fault: {after_bytes: 200000, then: change the dictionary}
    job: {call: BatchLength, pairs: 60000, request: *cube}
    answers: 60000
    error: *changed
  a stream that cannot resume fails:
    fault: {after_bytes: 200000, then: cut}
    job: {call: Distances, request: {dictionary: grid130, endWord: zzd}}
    items: as the plain stub
    error: {code: UNAVAILABLE}

stopping:
  a deadline:
    job: {call: AllLadders, timeoutMs: 300, discard: true, request: &endless {graph: diamonds70}}
    error: &deadline {code: DEADLINE_EXCEEDED}
  a deadline bounds the retries:
    server: {down: true}
    job: {call: Length, timeoutMs: 500, retries: 1000000, request: *cold}
    error: *deadline
  a deadline in a climb:
    job: {call: Climb, timeoutMs: 300, request: {landscape: diamonds70, maxLadders: 2000000000}}
    error: *deadline
  a deadline in 30 days:
    job: {call: AllLadders, timeoutMs: 2592000000, request: *cube8}
    ladders: 40320
  a deadline in 285 years:
    job: {call: Length, timeoutMs: 9000000000000, request: *cold}
    items: [*cold_length]
  leaving the loop:
    job: {call: AllLadders, take: 3, request: *endless}
    ladders: 3
  cancelling:
    job: {call: AllLadders, cancel: true, discard: true, request: *endless}
    error: {code: CANCELLED}

balancing:
  a name with several addresses:
    server: {flags: [--max-words=6]}
    addresses: 2
    job: {call: BatchLength, pairs: 900, request: *cube}
    answers: 900

overload:
  waiting helps:
    server: &one_stream {flags: [--max-streams=1]}
    overload: {until: a refusal}
    job: {call: AllLadders, request: *hit}
    items: *hit_ladders
  waiting helps a stream that is read whole:
    server: *one_stream
    overload: {until: a refusal}
    job: {call: ReadWords, request: {text: cat}}
    items: [{wordList: [cat]}]
  the retries wait as long as RetryInfo says, and end:
    server: *one_stream
    overload: {most_refusals: 2, least_seconds: 1}
    job: {call: AllLadders, retries: 1, request: *hit}
    error: {code: RESOURCE_EXHAUSTED, reason: LIMIT_EXCEEDED}
  no retry past the deadline:
    server: *one_stream
    overload: {most_refusals: 1}
    job: {call: AllLadders, timeoutMs: 900, request: *hit}
    error: *deadline

security:
  a token on a stream:
    server: &token {token: open-sesame-0123456789}
    job: {call: AllLadders, token: open-sesame-0123456789, summary: before, request: *hit}
    items: *hit_ladders
    summary: *hit_summary
  a wrong token:
    server: *token
    job: {call: Length, token: barley, request: *cold}
    error: {code: UNAUTHENTICATED, reason: UNAUTHENTICATED}
  TLS:
    server: {tls: server}
    job: {call: Length, tls: {ca: ca.pem}, request: *cold}
    items: [*cold_length]
  mutual TLS:
    server: {tls: mutual}
    job: {call: Length, tls: {ca: ca.pem, cert: leaf.pem, key: leaf.key}, request: *cold}
    items: [*cold_length]
  an unknown authority:
    server: {tls: server}
    job: {call: Length, retries: 0, tls: {ca: other.pem}, request: *cold}
    error: {code: UNAVAILABLE}

revisions:
  an older server's answer is refused:
    server: &older {revision: 3}
    job: {call: Length, request: *cold}
    error: &too_old {code: UNIMPLEMENTED, reason: SERVER_TOO_OLD, metadata: {revision: "3", needed: "4"}}
  an older server's stream is refused:
    server: *older
    job: {call: AllLadders, request: *cold}
    error: *too_old
  an older server's empty stream is refused:
    server: *older
    job: {call: LadderGraph, request: {<<: *cold, endWord: xxxx}}
    error: *too_old
  an older server's complaint is not believed:
    server: *older
    job: {call: BatchLength, pairs: [[cat, goat]], request: {dictionary: en}}
    error: *too_old
  an older server cannot take over a stream:
    fault: {after_bytes: 200000, then: roll back}
    job: {call: AllLadders, request: *cube8}
    ladders: 40320
    error: *too_old
  a server with no revision is refused:
    server: {revision: ""}
    job: {call: Length, request: *cold}
    error: {<<: *too_old, metadata: {revision: "1", needed: "4"}}
  a newer server is believed:
    server: {revision: 10}
    job: {call: Length, request: *cold}
    items: [*cold_length]
