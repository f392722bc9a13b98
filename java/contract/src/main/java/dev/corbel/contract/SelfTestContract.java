package dev.corbel.contract;

import static dev.corbel.contract.Stage.AIR;
import static dev.corbel.contract.Stage.PLANKS;
import static dev.corbel.contract.Stage.words;
import static dev.corbel.world.Geometry.offset;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.bridge.Engine;
import dev.corbel.protocol.Census;
import dev.corbel.protocol.Pos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code /corbel selftest} says what works, and leaves nothing behind however it ends. A host's tests extend it. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields before each test.
public abstract class SelfTestContract extends Contract<Driver> {
    /** Only a hang should ever reach it. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    /** In a chunk that the player does not keep loaded. */
    private static final Pos FLOOR = new Pos(20 * 16 + 8, 100, 8);

    private static final Pos BARREL = offset(FLOOR, 1, 5, 0);

    @Override
    final void setScene() {
        loadChunks();
    }

    @Test
    final void itPassesStepByStepOverThePlayersHeadAndLeavesNothingEvenInTrialMode() throws IOException {
        stage.command("trial on", "Trial mode is on");
        stage.command("selftest", false, "needs the permission");
        stage.command("selftest", "has begun at 8 69 8");
        stage.command("selftest", "running already");
        await("a falling piece", () -> game.pictureCount() > 0);
        awaitChat("has passed");
        assertEquals(
                6,
                game.chat().stream().filter(line -> line.startsWith("Passed: ")).count());
        assertNothingLeft(new Pos(8, 69, 8), List.of());
    }

    @Test
    final void itDoesNotDependOnThePauseOrOnAZone() throws IOException {
        stage.command("zone set all never 300 0 0 400 200 15", "Zone all");
        stage.command("pause", "paused");
        begin();
        awaitChat("has passed");
        assertNothingLeft(FLOOR, List.of());
    }

    @Test
    final void aPlaceThatIsOccupiedOrUnloadedIsRefusedUntouched() throws IOException {
        Pos corner = offset(FLOOR, 6, 8, -6);
        game.set(corner, PLANKS);
        stage.command("selftest " + words(FLOOR), "no room");
        stage.command("selftest 8 318 8", "no room");
        int loadedCount = game.loadedChunkCount();
        stage.command("selftest 5000 100 5000", "not loaded");
        assertEquals(loadedCount, game.loadedChunkCount());
        assertNothingLeft(FLOOR, List.of(corner));
    }

    @Test
    final void aBlockThatSomeoneElseSetsEndsItAndIsKept() throws IOException {
        Pos foreign = offset(FLOOR, 3, 1, 3);
        begin();
        game.set(foreign, "minecraft:bedrock");
        awaitChat("something else has changed the block at " + words(foreign));
        assertNothingLeft(FLOOR, List.of(foreign));
    }

    @Test
    final void whatSomeoneHasPutIntoItsBarrelIsNotLost() {
        begin();
        game.stock(BARREL, "minecraft:diamond", 3);
        awaitChat("has passed");
        stage.tick(2);
        assertEquals(Map.of("minecraft:diamond", 3), game.droppedItems());
    }

    @Test
    final void aStopInMidFallLeavesNothing() throws IOException {
        begin();
        await("the fall", () -> game.blockAt(BARREL).equals(AIR));
        game.stop();
        assertEquals(Map.of(), game.droppedItems());
        stage.start();
        loadChunks();
        assertNothingLeft(FLOOR, List.of());
    }

    @Test
    final void aSceneWhoseChunkWentAwayIsClearedWhenItIsBackAfterARestart() throws IOException {
        begin();
        game.unloadChunk(20, 0);
        awaitChat("its chunk was unloaded");
        awaitChat("is cleared when its chunk is loaded");
        game.stop();
        stage.start();
        loadChunks();
        assertEquals("minecraft:barrel", game.blockAt(BARREL));
        stage.tick();
        assertNothingLeft(FLOOR, List.of());
    }

    @Test
    final void itSaysSoWhenTheServersEngineFails() throws IOException {
        begin();
        game.corbel().probe().injectPanic(Engine.PanicSite.ENGINE);
        awaitChat("physics has gone off");
        stage.command("reload", "Physics is on");
        assertNothingLeft(FLOOR, List.of());
    }

    private void loadChunks() {
        for (int x = 19; x <= 21; x++) {
            for (int z = -1; z <= 1; z++) {
                game.loadChunk(x, z);
            }
        }
    }

    /** Runs until the whole scene stands. */
    private void begin() {
        stage.command("selftest " + words(FLOOR), "has begun");
        await("the barrel", () -> game.blockAt(BARREL).equals("minecraft:barrel"));
    }

    private void awaitChat(String text) {
        await(text, () -> game.chat().stream().anyMatch(line -> line.contains(text)));
    }

    /** The test's engine keeps its own pace, so this cannot be counted in ticks. */
    private void await(String what, BooleanSupplier condition) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            boolean hasFailed = game.chat().stream().anyMatch(line -> line.contains("has failed"));
            assertTrue(!hasFailed && System.nanoTime() - end < 0, () -> "never saw " + what + ": " + game.chat());
            stage.tick();
            LockSupport.parkNanos(200_000);
        }
    }

    private void assertNothingLeft(Pos floor, List<Pos> others) throws IOException {
        List<Pos> blocks = new ArrayList<>();
        for (int y = -40; y <= 10; y++) {
            for (int x = -8; x < 8; x++) {
                for (int z = -8; z < 8; z++) {
                    Pos pos = offset(floor, x, y, z);
                    if (!game.blockAt(pos).equals(AIR)) {
                        blocks.add(pos);
                    }
                }
            }
        }
        assertEquals(others, blocks);
        Census census = stage.settle();
        assertEquals(List.of(0L, 0L), List.of(census.builtBlocks(), census.removed()));
        assertEquals(Map.of(), game.droppedItems());
        assertEquals(0, game.pictureCount());
        stage.command("history", "Nothing more has fallen");
        game.save();
        assertEquals(List.of(), files());
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("world/corbel"))) {
            return files.filter(file -> file.getFileName().toString().startsWith("selftest"))
                    .toList();
        }
    }
}
