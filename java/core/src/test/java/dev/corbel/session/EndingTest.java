package dev.corbel.session;

import static dev.corbel.fake.FakeBlocks.state;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.apply.Strays;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.bridge.Requests;
import dev.corbel.fake.FakeBlocks;
import dev.corbel.fake.FakeWorld;
import dev.corbel.host.BlockFacts;
import dev.corbel.host.Host;
import dev.corbel.mods.PhysicsRegistry;
import dev.corbel.mods.PublicPhysics;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.CustodyAction;
import dev.corbel.protocol.Disposal;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.Pos;
import dev.corbel.text.Messages;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When an engine ends badly, each block that is out of the world still comes back, and only once. */
final class EndingTest {
    private static final int STONE = state("stone");

    private record FakeHost(Path serverFolder, Path configFolder, Path saveFolder, List<BlockFacts> blocks)
            implements Host {}

    /** Runs a step of the test before each block is placed. */
    private static final class HookedWorld extends FakeWorld {
        Runnable beforePlacing = () -> {};

        @Override
        public boolean place(Pos pos, int state, byte[] bytes) {
            beforePlacing.run();
            return super.place(pos, state, bytes);
        }

        List<Integer> stoneHeights() {
            return blocks.keySet().stream()
                    .filter(pos -> stateAt(pos) == STONE)
                    .map(Pos::y)
                    .sorted()
                    .toList();
        }
    }

    private final HookedWorld world = new HookedWorld();

    @Test
    void aFaultInGivingAFallingBlockBackDoesNotCostAnUndoItsRubble() {
        EventBuffer events = new EventBuffer();
        Levels levels = new Levels(events, _ -> {});
        Level level = levels.open(world);
        PublicPhysics api = PublicPhysics.unpublished(levels, events);
        Router router =
                new Router(FakeBlocks.TABLE, levels, events, new Strays(), new Requests(events), Messages.load(), api);
        Pos falling = new Pos(8, 9, 8);
        Pos rubble = new Pos(8, 1, 8);
        List.of(falling, rubble).forEach(pos -> world.blocks.put(pos, STONE));
        router.accept(new CustodyAction.Remove(0, 1, falling, STONE, Disposal.KEEP, Cause.COLLAPSE, 0));
        router.accept(new HistoryAction.Take(0, 1, rubble, STONE));
        router.finishWork();
        assertEquals(List.of(), world.stoneHeights());

        world.beforePlacing = () -> {
            world.beforePlacing = () -> {};
            throw new IllegalStateException("another mod's fault");
        };
        assertThrows(IllegalStateException.class, () -> router.leave(level));
        assertEquals(STONE, world.stateAt(rubble));
    }

    @Test
    void aStopThatRunsOutOfTimePutsBlocksBackAndPassesOverTheirLateLandings(@TempDir Path folder) {
        Host host = new FakeHost(folder, folder.resolve("config"), folder.resolve("world"), FakeBlocks.ALL);
        Supervisor supervisor = new Supervisor(host, Messages.load());
        Probe probe = new Probe(supervisor);
        Runnable tick = () -> {
            supervisor.tick();
            probe.awaitEngine();
        };
        IntStream.range(0, 256).forEach(i -> world.blocks.put(new Pos(i % 16, 0, i / 16), state("bedrock")));
        world.observer = supervisor.levels().open(world);
        world.observer.chunkLoaded(0, 0);
        supervisor.start();
        Session session = supervisor.session();
        try {
            IntStream.rangeClosed(1, 6).forEach(y -> world.set(new Pos(8, y, 8), STONE, Cause.PLACE));
            IntStream.range(0, 20).forEach(_ -> tick.run());
            world.set(new Pos(8, 1, 8), 0, Cause.BREAK);
            for (int count = 0; !world.stoneHeights().isEmpty(); count++) {
                assertTrue(count < 100, "the post was not lifted");
                tick.run();
            }

            // The engine's landings are ready by the time that the blocks are back.
            world.beforePlacing = probe::awaitEngine;
            session.stop(Duration.ZERO);
        } finally {
            session.end();
            PhysicsRegistry.stopped(supervisor.api());
        }
        assertEquals(List.of(2, 3, 4, 5, 6), world.stoneHeights());
        assertEquals(List.of(), world.drops);
    }
}
