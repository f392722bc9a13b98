package dev.corbel.session;

import dev.corbel.apply.Strays;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.files.Folders;
import dev.corbel.mods.PublicPhysics;
import dev.corbel.protocol.Census;
import dev.corbel.text.Messages;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Levels;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A second engine, with the default settings and a store that is thrown away. What it does is in no history, and does not
 * depend on the admin's zones, pause or trial mode.
 */
public final class SpareEngine {
    private final Path folder;
    private final Levels levels;
    private final Session session;
    private final CompletableFuture<Void> started;
    private @Nullable Census resting;
    private int idleCount;
    private boolean isAsking;

    public SpareEngine(Messages messages, BlockTable table, Path folder) {
        this.folder = folder;
        Folders.erase(folder);
        EventBuffer events = new EventBuffer();
        levels = new Levels(events, _ -> {});
        PublicPhysics api = PublicPhysics.unpublished(levels, events);
        session = new Session(folder, table, events, levels, new Strays(), messages, api);
        // Reading the block table takes several ticks' time, and touches no world.
        started = CompletableFuture.runAsync(
                () -> session.start(folder),
                work -> Thread.ofPlatform().name("Corbel self-test").start(work));
    }

    /** Throws if the start has failed. Until this is true, only {@link #close} may be called. */
    public boolean hasStarted() {
        if (!started.isDone()) {
            return false;
        }
        started.join();
        return true;
    }

    public Levels levels() {
        return levels;
    }

    /** Does nothing, and returns false, while the engine is still busy with the last tick. */
    public boolean tick() {
        if (!session.engine().await(Duration.ZERO)) {
            return false;
        }
        if (!isAsking) {
            isAsking = true;
            session.askCensus(this::hear, () -> isAsking = false);
        }
        session.tick(System.nanoTime());
        return true;
    }

    /** A census may be on its way, or be taken before its tick's events have had any effect, so one is not enough. */
    private void hear(Census census) {
        isAsking = false;
        idleCount = census.isIdle() && session.isIdle() ? idleCount + 1 : 0;
        resting = idleCount >= 3 ? census : null;
    }

    public void disturb() {
        idleCount = 0;
        resting = null;
    }

    /** The counts once all has come to rest since the last {@link #disturb}, and null until then. */
    public @Nullable Census resting() {
        return resting;
    }

    /** Puts back what is in the air, and takes its pictures away. */
    public void close() {
        started.exceptionally(_ -> null).join();
        session.end();
        Folders.erase(folder);
    }
}
