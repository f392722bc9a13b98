package dev.corbel.fabric;

import static dev.corbel.fabric.Game.HERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.protocol.Cause;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The short cuts of the hook on block changes lose nothing that matters. */
final class QuickHookTest {
    @Test
    void aFloodIsPassedOverAtTheHookExceptForWhatCorbelItselfChanges(@TempDir Path folder) {
        Game game = Game.withoutMod(folder);
        EventBuffer events = new EventBuffer();
        events.open();
        Level level = new Levels(events, _ -> {}).open(game.world());
        Guard.arm();
        Changes.watch(game.level, level);
        try {
            assertTrue(Changes.isWatched(game.level.getChunkAt(HERE)));
            for (int i = 0; i <= EventBuffer.MAX_CHANGE_COUNT; i++) {
                level.blockChanged(i, 0, 0, 0, 1, Cause.COMMAND, null);
            }
            assertFalse(Changes.isWatched(game.level.getChunkAt(HERE)));
            game.set(HERE, "stone");

            List<Level.Replaced> seen = new ArrayList<>();
            level.watch(seen, () -> game.set(HERE, "air"));
            assertEquals(List.of(new Level.Replaced(Game.pos(HERE), Game.id("stone"), Game.id("air"))), seen);
        } finally {
            Changes.forget(game.level);
        }
    }

    @Test
    void threadsThatTakeTurnsEachKeepTheirOwnValue() {
        PerThread<List<String>> notes = new PerThread<>(ArrayList::new);
        notes.get().add("mine");
        List<String> others = CompletableFuture.supplyAsync(
                        notes::get, work -> Thread.ofPlatform().start(work))
                .join();
        assertEquals(List.of(List.of("mine"), List.of()), List.of(notes.get(), others));
    }
}
