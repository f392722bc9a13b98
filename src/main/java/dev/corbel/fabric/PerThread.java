package dev.corbel.fabric;

import java.util.function.Supplier;

/** A value for each thread, which the thread that asked last finds without a search. Nearly always that is the server's. */
final class PerThread<T> {
    private final ThreadLocal<Slot<T>> slots;
    /** Threads race for it, which is harmless, since a slot never changes. */
    private Slot<T> latest;

    /** It holds no thread, which would keep a closed world from being collected. */
    private record Slot<T>(long threadId, T value) {}

    PerThread(Supplier<T> initial) {
        slots = ThreadLocal.withInitial(() -> new Slot<>(Thread.currentThread().threadId(), initial.get()));
        latest = slots.get();
    }

    T get() {
        Slot<T> slot = latest;
        if (slot.threadId() != Thread.currentThread().threadId()) {
            slot = slots.get();
            latest = slot;
        }
        return slot.value();
    }
}
