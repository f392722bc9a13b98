package dev.corbel.host;

import java.util.UUID;

/** The player behind a change, who may have left since. */
public interface Actor {
    UUID uuid();

    String name();

    boolean isCreative();
}
