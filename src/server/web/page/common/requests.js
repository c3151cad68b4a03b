// The parts of a request that say which words to use, and under which rules.

/** @import { PairRequest, Rules, Words } from "./messages.js" */
/** @import { Query, Question } from "./query.js" */

/**
 * The request for the shortest ladders.
 * @param {Question} question
 * @returns {PairRequest}
 */
export function pairRequest(question) {
  return { beginWord: question.from, endWord: question.to, ...ruledWords(question) };
}

/**
 * @param {Question} question
 * @returns {Words}
 */
export function ruledWords(question) {
  const rules = rulesOf(question);
  return { ...wordsOf(question), ...(Object.keys(rules).length > 0 && { rules }) };
}

/**
 * @param {Question} question
 * @returns {Words}
 */
export function wordsOf({ dictionary, pasted }) {
  return dictionary ? { dictionary } : pasted;
}

/**
 * Only the rules that are set and that the query's view uses.
 * @param {Query} query
 * @returns {Rules}
 */
export function rulesOf(query) {
  const { view, minScore, minGain, addOrDrop, rearrange, allowUnlistedEnd, uphill } = query;
  const avoid = query.avoid.split(/[\s,;"[\]]+/).filter(Boolean);
  const isExplore = view === "explore";
  return {
    ...(avoid.length > 0 && { avoid }),
    ...(minScore !== "" && { minScore: Number(minScore) }),
    ...(addOrDrop && { addOrDrop }),
    ...(rearrange && { rearrange }),
    ...(allowUnlistedEnd && isExplore && { allowUnlistedEnd }),
    ...(uphill && isExplore && { uphill }),
    ...(Number(minGain) !== 0 && (uphill || !isExplore) && { minGain: Number(minGain) }),
  };
}
