package dev.corbel.host;

/** A dropped item. The core uses it only within the tick in which it was found. */
public interface HostItem {
    Stack stack();

    /** Takes that many out of the world, and the entity with the last of them. */
    void shrink(int count);
}
