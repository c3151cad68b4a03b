package wordladder;

/** The two ends of a ladder. */
public record Pair(String begin, String end) {}
