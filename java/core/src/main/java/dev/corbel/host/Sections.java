package dev.corbel.host;

import dev.corbel.protocol.Cells;

/** Builds a section's blocks in the form in which they cross the bridge. Cells run in the order y, z, x. */
public final class Sections {
    public static final int CELL_COUNT = 4096;

    private Sections() {}

    public static Cells uniform(int state) {
        return new Cells(new int[] {state}, 0, new long[0]);
    }

    /**
     * The game's own packing: entries fill each word from its low bits, and never span two. They index the palette, or
     * are state ids if that is empty.
     */
    public static Cells packed(int[] palette, int bits, long[] words) {
        return new Cells(palette, bits, words);
    }

    /** The slow way, from one state for each cell. */
    public static Cells of(int[] states) {
        long[] words = new long[CELL_COUNT / 2];
        for (int i = 0; i < words.length; i++) {
            words[i] = Integer.toUnsignedLong(states[2 * i]) | (long) states[2 * i + 1] << Integer.SIZE;
        }
        return packed(new int[0], Integer.SIZE, words);
    }
}
