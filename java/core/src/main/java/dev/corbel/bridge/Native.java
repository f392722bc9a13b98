package dev.corbel.bridge;

import java.nio.ByteBuffer;

/**
 * The whole of the JNI layer, which is private and may change in any release. Its Rust side is generated from this
 * class. A bad handle or buffer, or a panic on the calling thread, throws {@link RuntimeException}; a fault on the
 * engine's own threads comes back as the action {@code Failed}.
 */
final class Native {
    private Native() {}

    /** Starts an engine on a thread of its own, with its store in that folder. The empty string means no store. */
    static native long open(String storeFolder);

    /**
     * Hands over one tick's events and takes the actions that are ready, without waiting. Both buffers are direct, and
     * are used from index 0.
     *
     * @return how many bytes of whole records were written, or the negated capacity that the next ones need; the
     *     events have been taken either way
     */
    static native int exchange(long handle, ByteBuffer events, int eventByteCount, ByteBuffer actions);

    /** For start and stop: waits until every batch so far has been run, and returns false if the time ran out first. */
    static native boolean awaitBatches(long handle, int timeoutMs);

    /**
     * Runs the batches that are left and closes the store. Returns false, abandoning the engine, at the time limit.
     * Throws if closing is the first thing to go wrong.
     */
    static native boolean close(long handle, int timeoutMs);

    /** What the library has allocated, for all engines together. */
    static native long usedBytes();

    static native long peakBytes();

    static native long limitBytes();

    /** For tests of the guard. The code is that of an {@code Engine.PanicSite} or an {@code Engine.Fault}. */
    static native void inject(long handle, int code);
}
