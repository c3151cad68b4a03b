package wordladder;

import java.math.BigInteger;
import java.util.Optional;
import wordladder.v1.Outcome;

/** The answer for one pair. It has a count if the request set {@code with_counts}. */
public record PairAnswer(int length, Outcome outcome, Optional<BigInteger> count) {}
