package dev.corbel.api;

import java.util.Optional;

/** All that fell because of one change. Other code must not implement this. */
public interface Incident {
    /** Its number in its dimension's history. An incident that goes on after a lull is told again. */
    int id();

    /** The first block to go. */
    Cell firstCell();

    int blockCount();

    /** The name of the player who set it off. */
    Optional<String> playerName();

    /** True if it was only worked out, in trial mode, and nothing fell. */
    boolean isTrial();
}
