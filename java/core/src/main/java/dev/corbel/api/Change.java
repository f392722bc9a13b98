package dev.corbel.api;

import java.util.Optional;
import java.util.UUID;

/** A block that Corbel is about to remove, to land or to damage. Other code must not implement this. */
public interface Change {
    Cell cell();

    /** False for a removal, and for damage. */
    boolean isLanding();

    /** The player on whose behalf it happens. */
    Optional<UUID> player();
}
