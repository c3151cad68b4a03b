// Orders each layer of a graph so that few steps cross, by the barycentre heuristic: a layer is
// sorted by the mean column of each word's neighbours in the layer above or below.

/** @import { Graph, Vertex } from "./graph.js" */

const SWEEPS = 4;

/**
 * Each word's column, counted from the middle of its layer.
 * @param {Graph} graph
 */
export function columnsOf({ layers, steps }) {
  /** @type {Map<Vertex, number>} */
  const columns = new Map();
  const columnOf = (/** @type {Vertex} */ vertex) => columns.get(vertex) ?? 0;
  const number = (/** @type {Vertex[]} */ layer) =>
    layer.forEach((vertex, at) => columns.set(vertex, at - (layer.length - 1) / 2));

  /**
   * @param {Vertex[]} layer
   * @param {(vertex: Vertex) => Vertex[]} neighbours
   */
  const follow = (layer, neighbours) => {
    const pulls = layer.map((vertex) => {
      const near = neighbours(vertex).map(columnOf);
      return { vertex, pull: near.reduce((sum, column) => sum + column, 0) / (near.length || 1) };
    });
    pulls.sort((a, b) => a.pull - b.pull || columnOf(a.vertex) - columnOf(b.vertex));
    number(pulls.map(({ vertex }) => vertex));
  };

  const into = Map.groupBy(steps, (step) => step.to);
  const outOf = Map.groupBy(steps, (step) => step.from);
  const parents = (/** @type {Vertex} */ vertex) => into.get(vertex)?.map(({ from }) => from) ?? [];
  const children = (/** @type {Vertex} */ vertex) => outOf.get(vertex)?.map(({ to }) => to) ?? [];
  layers.forEach(number);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const layer of layers.toReversed()) follow(layer, children);
    for (const layer of layers) follow(layer, parents);
  }
  return columns;
}
