// The types of the API's JSON messages, as far as the page uses them. The server leaves out a field
// that has its default value, so many are optional.

/**
 * @typedef {object} Rules
 * @property {string[]} [avoid]
 * @property {number} [minScore]
 * @property {boolean} [addOrDrop]
 * @property {boolean} [rearrange]
 * @property {boolean} [allowUnlistedEnd]
 * @property {boolean} [uphill]
 * @property {number} [minGain]
 *
 * @typedef {{ wordList: string[], wordScores?: (number | "NaN")[] }} WordList
 * @typedef {Partial<WordList> & { dictionary?: string, rules?: Rules }} Words
 * @typedef {{ extraSteps?: number, rungs?: string[], noShortcuts?: boolean }} Shape
 * @typedef {Words & { beginWord: string, endWord: string, shape?: Shape }} PairRequest
 * @typedef {Words & { letters?: number, maxExamples?: number }} SurveyRequest
 * @typedef {Words & { beginWord?: string, choice: string, maxLadders: number }} ClimbRequest
 *
 * @typedef {PairRequest & Selection} AllLaddersRequest
 *
 * @typedef {object} Selection
 * @property {number} limit
 * @property {string} [offset]
 * @property {string[]} [after]
 * @property {string} [shuffleSeed]
 *
 * @typedef {object} PuzzlesRequest
 * @property {string} dictionary
 * @property {string} endsDictionary
 * @property {number} letters
 * @property {number} minLength
 * @property {number} maxLength
 * @property {number} [minSolutionScore]
 * @property {number} [politeScore]
 * @property {Rules} rules
 * @property {string[]} avoidEnds
 * @property {number} skip
 * @property {string} seed
 * @property {boolean} withRungs
 */

/**
 * @typedef {{ words: string[] }} Ladder
 * @typedef {{ count: string, length: number, outcome: string, dictionary?: string }} Summary
 * @typedef {{ word: string, layer: number, count: string, parents?: string[], score?: number }} GraphNode
 * @typedef {{ endsDictionary?: string, politeScore?: number }} Facts
 * @typedef {{ name: string, wordCount?: string, scored: boolean } & Facts} Dictionary
 * @typedef {{ word?: string, listed?: boolean, suggestions?: string[], neighbors?: object[] }} NeighborsResponse
 * @typedef {{ ladders?: Ladder[], estimatedCount: number | "Infinity", standardError: number }} SampleResponse
 * @typedef {{ words: string[], score: number, basin?: string }} Peak
 * @typedef {{ words: string[], chance: number }} LikelyLadder
 * @typedef {{ word: string, score: number, chance: number, stops?: boolean }} Visit
 * @typedef {{ reason: string, excluded?: boolean }} Fault
 * @typedef {{ value: string, count: string }} Tally
 *
 * @typedef {object} Puzzle
 * @property {string} beginWord
 * @property {string} endWord
 * @property {Ladder} solution
 * @property {string[]} [rungs]
 * @property {string} dictionary
 * @property {Rules} [rules]
 * @property {string[]} [hiddenWords]
 *
 * @typedef {object} SurveyResponse
 * @property {string} wordCount
 * @property {string} linkCount
 * @property {Tally[]} [componentSizes]
 * @property {Tally[]} [degrees]
 * @property {string[]} [isolatedWords]
 * @property {string[]} [busiestWords]
 * @property {Ladder} [hardest]
 *
 * @typedef {object} Status
 * @property {string} code
 * @property {string} [message]
 * @property {{ type: string, debug?: ErrorInfo & BadRequest }[]} [details]
 *
 * @typedef {{ reason?: string, metadata?: Record<string, string> }} ErrorInfo
 * @typedef {{ fieldViolations?: { description?: string }[] }} BadRequest
 */

/**
 * Each method's request and response.
 * @typedef {object} UnaryMethods
 * @property {[object, { dictionaries?: Dictionary[] }]} ListDictionaries
 * @property {[PairRequest, Summary & { ladder?: Ladder }]} Solve
 * @property {[PairRequest, Summary]} Count
 * @property {[PairRequest & { limit: number, seed?: string }, SampleResponse]} Sample
 * @property {[PairRequest, { outcome: string, dictionary?: string }]} Length
 * @property {[SurveyRequest, SurveyResponse]} Survey
 * @property {[{ date: string }, Puzzle]} DailyPuzzle
 * @property {[Words & { words: string[] }, { faults?: Fault[] }]} CheckLadder
 * @property {[Words & { word: string }, NeighborsResponse]} Neighbors
 *
 * @typedef {object} StreamingMethods
 * @property {[AllLaddersRequest, { ladders: Ladder[] }]} AllLadders
 * @property {[Words & { limit?: number, withBasins?: boolean }, { peaks: Peak[] }]} Peaks
 * @property {[ClimbRequest, { ladders?: LikelyLadder[], visits?: Visit[] }]} Climb
 * @property {[{ text: string, options: object }, Partial<WordList> & { notes?: string[] }]} ReadWords
 * @property {[PairRequest, { nodes: GraphNode[] }]} LadderGraph
 * @property {[Words & { beginWords: string[], endWords: string[] }, { outcomes: string[] }]} BatchLength
 * @property {[PuzzlesRequest, Omit<Puzzle, "dictionary">]} GeneratePuzzles
 */

export const FOUND = "OUTCOME_FOUND";
export const END_NOT_LISTED = "OUTCOME_END_NOT_LISTED";
export const NOT_CONNECTED = "OUTCOME_NOT_CONNECTED";
export const NO_WORDS = "OUTCOME_NO_WORDS";
export const SERVICE = "wordladder.v1.WordLadderService";
