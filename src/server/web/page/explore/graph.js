// Fetches the graph of all the ladders, with the share of them that takes each word and step.

/** @import { GraphNode, PairRequest } from "../common/messages.js" */
import { stream } from "../common/api.js";

/**
 * @typedef {object} Vertex
 * @property {string} word
 * @property {number} layer
 * @property {bigint} count The number of ladders that have this word in this layer.
 * @property {number} share That count as a fraction of all the ladders.
 * @property {number | undefined} score
 *
 * @typedef {{ from: Vertex, to: Vertex, share: number }} Step
 * @typedef {{ layers: Vertex[][], steps: Step[] }} Graph
 */

export const MOST_WORDS = 300;
export const MOST_STEPS = 1500;

/**
 * Returns nothing, and stops reading the stream, once the graph is too large to draw.
 * @param {PairRequest} request
 * @param {AbortSignal} signal
 */
export async function fetchGraph(request, signal) {
  const nodes = [];
  let steps = 0;
  for await (const message of stream("LadderGraph", request, signal)) {
    for (const node of message.nodes) {
      nodes.push(node);
      steps += node.parents?.length ?? 0;
      if (nodes.length > MOST_WORDS || steps > MOST_STEPS) return undefined;
    }
  }
  return weighed(nodes);
}

/**
 * Works out each step's share, since the server counts ladders only for words. A word's ladders are
 * split among the steps into it, in proportion to the paths from the begin word to each parent.
 * That is exact for shortest ladders. For longer ones it is an estimate, which only sets a line's
 * width.
 * @param {GraphNode[]} nodes In the order of their layers.
 * @returns {Graph}
 */
function weighed(nodes) {
  const total = BigInt(nodes[0]?.count ?? 1);
  const shareOf = (/** @type {bigint} */ count) => Number((count * 10_000n) / total) / 10_000;
  /** @type {Graph} */
  const graph = { layers: [], steps: [] };
  /**
   * The key is the layer and the word, since a word can be in several layers.
   * @type {Map<string, { vertex: Vertex, waysIn: bigint }>}
   */
  const seen = new Map();
  for (const { word, layer, score, ...node } of nodes) {
    const count = BigInt(node.count);
    const vertex = { word, layer, score, count, share: shareOf(count) };
    const parents = (node.parents ?? []).flatMap(
      (parent) => seen.get(`${layer - 1} ${parent}`) ?? [],
    );
    const waysIn = parents.reduce((sum, parent) => sum + parent.waysIn, 0n) || 1n;
    for (const parent of parents) {
      const share = shareOf((count / waysIn) * parent.waysIn);
      graph.steps.push({ from: parent.vertex, to: vertex, share });
    }
    seen.set(`${layer} ${word}`, { vertex, waysIn });
    (graph.layers[layer] ??= []).push(vertex);
  }
  return graph;
}
