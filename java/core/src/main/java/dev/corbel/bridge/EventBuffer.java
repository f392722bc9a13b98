package dev.corbel.bridge;

import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The events of the next batch. Any thread may add to it, and whoever must keep state in step with it holds its
 * monitor. Only block changes are ever left out: those past a limit for each level.
 */
public final class EventBuffer {
    /** The game's largest fill command changes 32,768 blocks, and this leaves a quarter as many again for the rest. */
    public static final int MAX_CHANGE_COUNT = 40_960;

    /** A record names its level in one byte. */
    public static final int MAX_LEVEL_COUNT = 256;

    private static final int CHANGE_BYTES = 32;
    private static final int USUAL_BYTES = MAX_CHANGE_COUNT * CHANGE_BYTES + (1 << 20);
    /** Only the block table of a very large mod pack comes near. */
    private static final int MAX_BYTES = 256 << 20;

    private ByteBuffer buffer = direct(0);
    private final int[] changeCounts = new int[MAX_LEVEL_COUNT];
    private final List<Runnable> lastSteps = new ArrayList<>();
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
            } catch (RuntimeException fault) {
                // Half a record would spoil the whole batch.
                buffer.position(start);
                throw fault;
            }
        }
    }

    /**
     * Makes room for one record about a block, which the caller writes without letting go of the monitor. Null if the
     * level has had its share of this batch.
     */
    public @Nullable ByteBuffer roomForChange(int level) {
        if (!isOpen || changeCounts[level] == MAX_CHANGE_COUNT) {
            return null;
        }
        changeCounts[level]++;
        if (buffer.remaining() < CHANGE_BYTES) {
            grow();
        }
        return buffer;
    }

    /** Runs the step under the monitor as this batch ends, so that what it adds comes last. */
    public synchronized void endWith(Runnable step) {
        lastSteps.add(step);
    }

    /** Whether a server that is not ticking should hand a batch over all the same. */
    public synchronized boolean isFillingUp() {
        return buffer.position() > USUAL_BYTES / 4;
    }

    /** Gives the batch, which ends at the buffer's position, to a reader that does not wait, and starts the next. */
    synchronized int drain(ToIntFunction<ByteBuffer> reader) {
        lastSteps.forEach(Runnable::run);
        int result = reader.applyAsInt(buffer);
        clear();
        return result;
    }

    private void grow() {
        if (buffer.capacity() >= MAX_BYTES) {
            throw new IllegalStateException("one tick's events are more than " + (MAX_BYTES >> 20) + " MB");
        }
        buffer = direct(Math.min(MAX_BYTES, 2 * buffer.capacity())).put(buffer.flip());
    }

    private void clear() {
        buffer = buffer.capacity() == USUAL_BYTES ? buffer.clear() : direct(USUAL_BYTES);
        lastSteps.clear();
        Arrays.fill(changeCounts, 0);
    }
}
