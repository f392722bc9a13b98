package dev.corbel.session;

import java.util.Arrays;

/** What Corbel took of the server thread in each tick of the last minute. */
public final class TickTimes {
    private final long[] nanos = new long[1200];
    private long count;

    public record Summary(double meanMs, double p99Ms, double worstMs) {}

    void add(long tickNanos) {
        nanos[(int) (count++ % nanos.length)] = tickNanos;
    }

    public Summary summary() {
        long[] sorted = Arrays.copyOf(nanos, Math.clamp(count, 1, nanos.length));
        Arrays.sort(sorted);
        return new Summary(
                Arrays.stream(sorted).average().orElse(0) / 1e6,
                sorted[Math.ceilDiv(sorted.length * 99, 100) - 1] / 1e6,
                sorted[sorted.length - 1] / 1e6);
    }
}
