// Seeds for the server's shuffles and puzzles.

export function randomSeed() {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}
