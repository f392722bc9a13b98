package dev.corbel.bridge;

/** The moment at which a part of the tick's work must stop. Each part does one step regardless, so none starves. */
@FunctionalInterface
public interface Deadline {
    Deadline NEVER = () -> false;

    static Deadline at(long nanoTime) {
        return () -> System.nanoTime() - nanoTime >= 0;
    }

    boolean hasPassed();
}
