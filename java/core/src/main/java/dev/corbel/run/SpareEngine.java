package dev.corbel.run;

import dev.corbel.apply.Strays;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.protocol.Census;
import dev.corbel.text.Messages;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Levels;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A second engine, with the default settings and a store that is thrown away. What it does is in no history, and does not
 * depend on the admin's zones, pause or trial mode.
 */
final class SpareEngine {
    private final Path folder;
    private final Levels levels;
    private final Session session;
    private final CompletableFuture<Void> started;
    private @Nullable Census resting;
    private int idleCount;
    private boolean isAsking;

    SpareEngine(Supervisor supervisor, Messages messages, BlockTable table, Path folder) {
        this.folder = folder;
        erase(folder);
        EventBuffer events = new EventBuffer();
        levels = new Levels(events, _ -> {});
        // It has an interface of its own, so that no other mod's listener hears of it.
        PublicPhysics api = new PublicPhysics(supervisor, events);
        session = new Session(folder, table, events, levels, new Strays(), messages, api);
        // Reading the block table takes several ticks' time, and touches no world.
        started = CompletableFuture.runAsync(
                () -> session.start(table, folder),
                work -> Thread.ofPlatform().name("Corbel self-test").start(work));
    }

    /** Throws if the start has failed. Until this is true, only {@link #close} may be called. */
    boolean hasStarted() {
        if (!started.isDone()) {
            return false;
        }
        started.join();
        return true;
    }

    Levels levels() {
        return levels;
    }

    /** Does nothing, and returns false, while the engine is still busy with the last tick. */
    boolean tick() {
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

    void disturb() {
        idleCount = 0;
        resting = null;
    }

    /** The counts once all has come to rest since the last {@link #disturb}, and null until then. */
    @Nullable
    Census resting() {
        return resting;
    }

    /** Puts back what is in the air, and takes its pictures away. */
    void close() {
        started.exceptionally(_ -> null).join();
        session.end();
        erase(folder);
    }

    static void erase(Path folder) {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
