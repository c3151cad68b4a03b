import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import type { Transport } from "@connectrpc/connect";

/**
 * Spreads calls over all the addresses of a host name, with a connection for each. A connection
 * tries its own address first and then the others, so an address that refuses fails no call.
 */
export function roundRobin(connect: (lookup: LookupFunction) => Transport): Transport {
  const transports: Transport[] = [];
  let [addresses, turn] = [1, 0];

  const startingAt =
    (place: number): LookupFunction =>
    (name, options, done) =>
      lookup(name, { ...options, all: true }, (error, found) => {
        if (error) return done(error, []);
        addresses = found.length;
        found.sort((a, b) => a.family - b.family || a.address.localeCompare(b.address));
        found.push(...found.splice(0, place % addresses));
        return options.all ? done(null, found) : done(null, found[0].address, found[0].family);
      });

  const next = (): Transport => {
    const place = turn++ % addresses;
    transports[place] ??= connect(startingAt(place));
    return transports[place];
  };
  return { unary: (...call) => next().unary(...call), stream: (...call) => next().stream(...call) };
}
