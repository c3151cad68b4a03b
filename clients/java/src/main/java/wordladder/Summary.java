package wordladder;

import java.math.BigInteger;
import wordladder.v1.Outcome;

/**
 * All the ladders of a pair, whatever an offset and a limit pick from them.
 *
 * @param pin "name@fingerprint", to pass as the dictionary; empty for a word list
 */
public record Summary(BigInteger count, int length, Outcome outcome, String pin) {}
