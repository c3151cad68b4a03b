// The contract's messages as JSON, as far as the page uses them. Defaults are left out.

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
 * @typedef {Words & { beginWord: string, endWord: string }} PairRequest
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
 */

/**
 * @typedef {{ words: string[] }} Ladder
 * @typedef {{ count: string, length: number, outcome: string, dictionary?: string }} Summary
 * @typedef {{ word: string, layer: number, count: string, parents?: string[], score?: number }} GraphNode
 * @typedef {{ endsDictionary?: string, politeScore?: number }} Facts
 * @typedef {{ name: string, wordCount?: string, scored: boolean } & Facts} Dictionary
 * @typedef {{ word: string, score?: number }} Neighbor
 * @typedef {{ reason: string }} Fault
 * @typedef {{ beginWord: string, endWord: string, solution: Ladder }} Puzzle
 *
 * @typedef {object} Status
 * @property {string} code
 * @property {string} [message]
 * @property {{ type: string, debug?: ErrorInfo }[]} [details]
 *
 * @typedef {{ reason?: string, metadata?: Record<string, string> }} ErrorInfo
 */

/**
 * Each method's request and response.
 * @typedef {object} UnaryMethods
 * @property {[object, { dictionaries?: Dictionary[] }]} ListDictionaries
 * @property {[PairRequest, Summary & { ladder?: Ladder }]} Solve
 * @property {[{ words: string[], dictionary: string }, { faults?: Fault[] }]} CheckLadder
 * @property {[Words & { word: string }, { neighbors?: Neighbor[] }]} Neighbors
 *
 * @typedef {object} StreamingMethods
 * @property {[AllLaddersRequest, { summary?: Summary, ladders?: Ladder[] }]} AllLadders
 * @property {[PairRequest, { nodes: GraphNode[] }]} LadderGraph
 * @property {[Words & { endWord: string, maxSteps: number }, object]} Distances
 * @property {[PuzzlesRequest, Puzzle]} GeneratePuzzles
 */

export const SERVICE = "wordladder.v1.WordLadderService";
