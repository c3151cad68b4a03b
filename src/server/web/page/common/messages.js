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
 *
 * @typedef {{ dictionary?: string, wordList?: string[], rules?: Rules }} Words
 * @typedef {{ extraSteps: number } | { rungs: string[] }} Shape
 * @typedef {Words & { beginWord: string, endWord: string, shape?: Shape }} PairRequest
 * @typedef {Words & { letters?: number }} SurveyRequest
 *
 * @typedef {PairRequest & Selection} AllLaddersRequest
 *
 * @typedef {object} Selection
 * @property {boolean} withSummary
 * @property {number} limit
 * @property {string} [offset]
 * @property {string} [shuffleSeed]
 *
 * @typedef {object} PuzzlesRequest
 * @property {string} dictionary
 * @property {string} endsDictionary
 * @property {number} letters
 * @property {number} minLength
 * @property {number} maxLength
 * @property {number} minSolutionScore
 * @property {string} seed
 * @property {boolean} withRungs
 */

/**
 * @typedef {{ words: string[] }} Ladder
 * @typedef {{ count: string, length: number, outcome: string, dictionary?: string }} Summary
 * @typedef {{ word: string, layer: number, count: string, parents?: string[], score?: number }} GraphNode
 * @typedef {{ endsDictionary?: string, politeScore?: number }} Facts
 * @typedef {{ name: string, wordCount?: string, scored: boolean } & Facts} Dictionary
 * @typedef {{ word?: string, listed?: boolean, suggestions?: string[] }} NeighborsResponse
 * @typedef {{ reason: string, excluded?: boolean }} Fault
 * @typedef {{ value: string, count: string }} Tally
 *
 * @typedef {object} Puzzle
 * @property {string} beginWord
 * @property {string} endWord
 * @property {Ladder} solution
 * @property {string[]} [rungs]
 * @property {string} [dictionary]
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
 * @property {[PairRequest, { outcome: string }]} Length
 * @property {[SurveyRequest, SurveyResponse]} Survey
 * @property {[{ date: string }, Puzzle]} DailyPuzzle
 * @property {[Words & { words: string[] }, { faults?: Fault[] }]} CheckLadder
 * @property {[Words & { word: string }, NeighborsResponse]} Neighbors
 *
 * @typedef {object} StreamingMethods
 * @property {[AllLaddersRequest, { summary?: Summary, ladders?: Ladder[] }]} AllLadders
 * @property {[PairRequest, { nodes: GraphNode[] }]} LadderGraph
 * @property {[Words & { beginWords: string[], endWords: string[] }, { outcomes: string[] }]} BatchLength
 * @property {[PuzzlesRequest, Puzzle]} GeneratePuzzles
 */

export const FOUND = "OUTCOME_FOUND";
export const END_NOT_LISTED = "OUTCOME_END_NOT_LISTED";
export const SERVICE = "wordladder.v1.WordLadderService";
