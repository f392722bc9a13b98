package dev.corbel.api;

import dev.corbel.mods.PhysicsRegistry;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The physics of one server. Call it on the server thread, where its futures also complete and its listeners run, so
 * never wait for a future there. A future fails with {@link IllegalStateException} if physics is off, the dimension is
 * unknown, or the engine cannot answer. Other code must not implement this, as methods will be added.
 */
public interface Physics {
    /** Runs the listener for each server that is running or starts later. Single player starts many in one process. */
    static void onStart(Consumer<Physics> listener) {
        PhysicsRegistry.onStart(listener);
    }

    /** How a built block is loaded. Empty for a block that carries no load, such as a natural one. */
    CompletableFuture<Optional<Stress>> stress(Cell cell);

    /** The cells that would fall if this one were broken, before any impact. Asking changes nothing. */
    CompletableFuture<List<Cell>> predictBreak(Cell cell);

    /**
     * Puts a force on a built block, in place of the last one set this way; a tonne weighs 9.81 kN, towards -y. Zero
     * ends it, and so do the block's removal, its chunk's unloading, a reload and a restart.
     */
    void setLoad(Cell cell, double xKn, double yKn, double zKn);

    /** Says what a block, or each block of a {@code #tag}, is made of. The admin's config wins. */
    void registerMaterial(String blockOrTag, Material material);

    /** Tells the listener of each collapse, cave-in, blast or storm, when it has come to rest. */
    void onIncident(Consumer<Incident> listener);

    /**
     * Asks before each block that Corbel removes, lands or damages. If the veto returns true, or throws, the change is refused
     * as a claim would refuse it. It runs for every block of a collapse, so it must be quick.
     */
    void addVeto(Predicate<Change> veto);
}
