// Fetches the graph of all the ladders, with the share of them that takes each word and step.

/** @import { PairRequest } from "../common/messages.js" */
import { stream } from "../common/api.js";

/**
 * @typedef {object} Vertex
 * @property {string} word
 * @property {number} layer
 * @property {bigint} count The number of ladders that have this word in this layer.
 * @property {number} share That count as a fraction of all the ladders.
 * @property {number | undefined} score
 *
 * @typedef {Omit<Vertex, "share"> & { parents: Set<string> }} Node
 * @typedef {{ from: Vertex, to: Vertex, share: number }} Step
 * @typedef {{ layers: Vertex[][], steps: Step[] }} Graph
 */

export const MOST_WORDS = 300;
export const MOST_STEPS = 1500;
const SERVER_MS = 10_000;

/**
 * Returns nothing, and stops reading the stream, once the graph is too large to draw.
 * @param {PairRequest[]} parts Their graphs are merged. No ladder is in two of them.
 * @param {AbortSignal} signal
 */
export async function fetchGraph(parts, signal) {
  /** @type {Map<string, Node>} */
  const nodes = new Map();
  let steps = 0;
  for (const request of parts) {
    for await (const message of stream("LadderGraph", request, signal, SERVER_MS)) {
      for (const { word, layer, score, count, parents = [] } of message.nodes) {
        const key = keyOf(layer, word);
        const node = nodes.get(key) ?? { word, layer, score, count: 0n, parents: new Set() };
        nodes.set(key, node);
        node.count += BigInt(count);
        steps -= node.parents.size;
        for (const parent of parents) node.parents.add(parent);
        steps += node.parents.size;
        if (nodes.size > MOST_WORDS || steps > MOST_STEPS) return undefined;
      }
    }
  }
  return weighed([...nodes.values()].toSorted((a, b) => a.layer - b.layer));
}

/**
 * A word can be in several layers.
 * @param {number} layer
 * @param {string} word
 */
function keyOf(layer, word) {
  return `${layer} ${word}`;
}

/**
 * Works out each step's share, since the server counts ladders only for words. A word's ladders are
 * split among the steps into it, in proportion to the paths from the begin word to each parent.
 * That is exact for shortest ladders. For longer ones it is an estimate, which only sets a line's
 * width.
 * @param {Node[]} nodes In the order of their layers.
 * @returns {Graph}
 */
function weighed(nodes) {
  const total = nodes[0]?.count ?? 1n;
  const shareOf = (/** @type {bigint} */ count) => Number((count * 10_000n) / total) / 10_000;
  /** @type {Graph} */
  const graph = { layers: [], steps: [] };
  /** @type {Map<string, { vertex: Vertex, waysIn: bigint }>} */
  const seen = new Map();
  for (const { word, layer, score, count, ...node } of nodes) {
    const vertex = { word, layer, score, count, share: shareOf(count) };
    const parents = [...node.parents].flatMap((parent) => seen.get(keyOf(layer - 1, parent)) ?? []);
    const waysIn = parents.reduce((sum, parent) => sum + parent.waysIn, 0n) || 1n;
    for (const parent of parents) {
      const share = shareOf((count / waysIn) * parent.waysIn);
      graph.steps.push({ from: parent.vertex, to: vertex, share });
    }
    seen.set(keyOf(layer, word), { vertex, waysIn });
    (graph.layers[layer] ??= []).push(vertex);
  }
  return graph;
}
