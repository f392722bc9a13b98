package dev.corbel.bridge;

import dev.corbel.protocol.Action;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/** The owner of one native engine, for the server thread. The library must have been loaded. */
public final class Engine {
    /** What does not fit waits in the library. */
    private static final int USUAL_ACTION_BYTES = 2 << 20;

    // Whatever the time, a tick reads this much, or this part of what waits, so that no backlog grows or lingers.
    private static final int MIN_READ_BYTES = 4 << 10;
    private static final int MIN_READ_DIVISOR = 8;
    private static final int ACTIONS_PER_LOOK_AT_CLOCK = 8;

    private final long handle;
    private final EventBuffer events;
    /** What has not been read yet is between its position and its limit. */
    private ByteBuffer actions = EventBuffer.direct(USUAL_ACTION_BYTES).limit(0);

    private boolean isClosed;

    /** Where a test can make the library panic. */
    public enum PanicSite {
        CALLER(0),
        ENGINE(1),
        WORKER(2);

        private final int code;

        PanicSite(int code) {
            this.code = code;
        }
    }

    /** What else a test can make go wrong. */
    public enum Fault {
        /** At the next commit. */
        STORE_PANIC(3),
        RECORDER_PANIC(4),
        REPLAY_PANIC(5),
        CLOSING_PANIC(6),
        STALL(7),
        /** A stall that seems to have begun minutes ago. */
        HANG(8),
        /** Ends a stall, a hang or a leak, even after the engine has been abandoned. */
        RESUME(9),
        /** A quarter of a megabyte in each tick. */
        LEAK(10);

        private final int code;

        Fault(int code) {
            this.code = code;
        }
    }

    /** The library's memory, which all engines in this JVM share. The peak is since the first of them started. */
    public record Memory(long usedBytes, long peakBytes, long limitBytes) {}

    public static Memory memory() {
        return new Memory(Native.usedBytes(), Native.peakBytes(), Native.limitBytes());
    }

    public Engine(Path storeFolder, EventBuffer events) {
        this.handle = Native.open(storeFolder.toAbsolutePath().normalize().toString());
        this.events = events;
    }

    /**
     * Hands over the events as one tick, and passes on the actions of the ticks that have been run, in order. Those for
     * which there is no time come first at the next call. Never waits.
     */
    public void exchange(Consumer<Action> receiver, Deadline deadline) {
        int unreadBytes = actions.compact().position();
        ByteBuffer room = actions.slice();
        actions.flip();
        int byteCount = events.drain(batch -> Native.exchange(handle, batch, batch.position(), room));
        if (byteCount >= 0) {
            actions.limit(unreadBytes + byteCount);
        } else if (unreadBytes == 0) {
            actions = EventBuffer.direct(USUAL_ACTION_BYTES - byteCount).limit(0);
        }
        int minBytes = Math.max(MIN_READ_BYTES, actions.remaining() / MIN_READ_DIVISOR);
        while (actions.hasRemaining() && (actions.position() < minBytes || !deadline.hasPassed())) {
            for (int i = 0; i < ACTIONS_PER_LOOK_AT_CLOCK && actions.hasRemaining(); i++) {
                receiver.accept(Action.read(actions));
            }
        }
    }

    public boolean hasUnreadActions() {
        return actions.hasRemaining();
    }

    /** Waits until every batch so far has been run. False if the time ran out first. */
    public boolean await(Duration timeout) {
        return Native.awaitBatches(handle, milliseconds(timeout));
    }

    /** False if the engine did not end in time, and was abandoned. A second call does nothing. */
    public boolean close(Duration timeout) {
        if (isClosed) {
            return true;
        }
        isClosed = true;
        return Native.close(handle, milliseconds(timeout));
    }

    public void injectPanic(PanicSite site) {
        Native.inject(handle, site.code);
    }

    public void inject(Fault fault) {
        Native.inject(handle, fault.code);
    }

    private static int milliseconds(Duration timeout) {
        return Math.clamp(timeout.toMillis(), 0, Integer.MAX_VALUE);
    }
}
