package dev.corbel.bridge;

import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Events;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * The events of the next batch. Any thread may add to it, and whoever must keep state in step with it holds its
 * monitor. Block changes past a limit are left out, and the engine is told so; no other event is ever left out.
 */
public final class EventBuffer {
    /** Twice what the game's largest fill command changes. */
    public static final int MAX_CHANGE_COUNT = 65_536;

    private static final int NO_LEVEL = -1;
    private static final int CHANGE_BYTES = 32;
    private static final int USUAL_BYTES = MAX_CHANGE_COUNT * CHANGE_BYTES + (1 << 20);
    /** Only the block table of a very large mod pack comes near. */
    private static final int MAX_BYTES = 256 << 20;

    private ByteBuffer buffer = direct(0);
    private final BitSet levelsWithLosses = new BitSet(256);
    /** The level whose change was last left out of this batch. */
    private volatile int floodedLevel = NO_LEVEL;

    private int changeCount;
    private boolean isOpen;

    static ByteBuffer direct(int capacity) {
        return ByteBuffer.allocateDirect(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Until this is called, and after {@link #close}, there is no engine and events are dropped. */
    public synchronized void open() {
        isOpen = true;
        clear();
    }

    public synchronized void close() {
        isOpen = false;
        buffer = direct(0);
    }

    public synchronized boolean isOpen() {
        return isOpen;
    }

    /** Adds one record. The writer runs again if the buffer has to grow. */
    public synchronized void add(Consumer<ByteBuffer> writer) {
        int start = buffer.position();
        while (isOpen) {
            try {
                writer.accept(buffer);
                return;
            } catch (BufferOverflowException full) {
                buffer.position(start);
                grow();
            }
        }
    }

    public synchronized void addChange(int level, int x, int y, int z, int before, int after, Cause cause, int actor) {
        if (hasRoomForChange(level)) {
            Events.World.blockChanged(buffer, level, x, y, z, before, after, cause, actor);
        }
    }

    public synchronized void addAttribution(int level, int x, int y, int z, Cause cause, int actor) {
        if (hasRoomForChange(level)) {
            Events.World.attributed(buffer, level, x, y, z, cause, actor);
        }
    }

    /** True if more changes in this level would tell the engine nothing. It takes no lock, which a flood cannot afford. */
    public boolean isFlooded(int level) {
        return floodedLevel == level;
    }

    /** Whether a server that is not ticking should hand a batch over all the same. */
    public synchronized boolean isFillingUp() {
        return buffer.position() > USUAL_BYTES / 4;
    }

    /** Gives the batch, which ends at the buffer's position, to a reader that does not wait, and starts the next. */
    synchronized int drain(ToIntFunction<ByteBuffer> reader) {
        floodedLevel = NO_LEVEL;
        // Last, since a section that was read earlier in the batch may have missed a change too.
        for (int level = levelsWithLosses.nextSetBit(0); level >= 0; level = levelsWithLosses.nextSetBit(level + 1)) {
            int lossy = level;
            add(out -> Events.World.changesLost(out, lossy));
        }
        int result = reader.applyAsInt(buffer);
        clear();
        return result;
    }

    private boolean hasRoomForChange(int level) {
        if (!isOpen) {
            return false;
        }
        if (changeCount == MAX_CHANGE_COUNT) {
            levelsWithLosses.set(level);
            floodedLevel = level;
            return false;
        }
        changeCount++;
        if (buffer.remaining() < CHANGE_BYTES) {
            grow();
        }
        return true;
    }

    private void grow() {
        if (buffer.capacity() >= MAX_BYTES) {
            throw new IllegalStateException("one tick's events are more than " + (MAX_BYTES >> 20) + " MB");
        }
        buffer = direct(Math.min(MAX_BYTES, 2 * buffer.capacity())).put(buffer.flip());
    }

    private void clear() {
        buffer = buffer.capacity() == USUAL_BYTES ? buffer.clear() : direct(USUAL_BYTES);
        levelsWithLosses.clear();
        floodedLevel = NO_LEVEL;
        changeCount = 0;
    }
}
