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
    server: {flags: [--max-memory-bytes=8MiB], folder: cube8}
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
    job: {call: AllLadders, request: {graph: cube8, shuffleSeed: 0}}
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
    server: &token {token: sesame}
    job: {call: AllLadders, token: sesame, summary: before, request: *hit}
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
