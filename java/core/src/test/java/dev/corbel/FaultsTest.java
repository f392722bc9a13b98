package dev.corbel;

import static dev.corbel.fake.FakeBlocks.state;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.corbel.bridge.Engine;
import dev.corbel.bridge.Engine.Fault;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.fake.FakeBlocks;
import dev.corbel.fake.FakePlayer;
import dev.corbel.fake.FakeWorld;
import dev.corbel.host.BlockFacts;
import dev.corbel.host.Host;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Pos;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each fault leaves the server ticking and every block in the world, is said once, and can be recovered from. */
@Timeout(300)
final class FaultsTest {
    private static final int STONE = state("stone");
    private static final int POST_BLOCKS = 12;
    private static final long MEGABYTE = 1 << 20;
    private static final Path THREADS = Path.of("/proc/self/task");

    @TempDir
    Path folder;

    private final FakePlayer admin = new FakePlayer();
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream standardError = System.err;
    private FakeWorld world;
    private Corbel corbel;
    private Engine engine;

    private record FakeHost(Path serverFolder, Path configFolder, Path saveFolder, List<BlockFacts> blocks)
            implements Host {}

    /** The tests' logger writes to whatever standard error is at the time. */
    @BeforeEach
    void listen() {
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        start();
    }

    @AfterEach
    void stop() {
        System.setErr(standardError);
        engine.inject(Fault.RESUME);
        corbel.stop();
    }

    @Test
    void aPanicInTheStoreSwitchesPhysicsOff() {
        startFall();
        engine.inject(Fault.STORE_PANIC);
        corbel.saved();
        run(5);
        assertOffAndRecovers("injected in the store");
    }

    @Test
    void aPanicInTheRecorderSwitchesPhysicsOff() {
        command("record start broken", "Recording to");
        startFall();
        engine.inject(Fault.RECORDER_PANIC);
        run(5);
        assertOffAndRecovers("injected in the recorder");
    }

    @Test
    void aPanicInAReplayEndsOnlyThatReplay() {
        command("record start short", "Recording to");
        command("record stop", "Recorded");
        engine.inject(Fault.REPLAY_PANIC);
        command("replay short", "has failed: the engine panicked");
        assertFallsWithNothingSaid();
    }

    @Test
    void aPanicWhileClosingIsSaidAndLosesNothingThatWasSaved() {
        buildPost();
        engine.inject(Fault.CLOSING_PANIC);
        corbel.stop();
        assertSaidOnce("injected while closing");
        start();
        command("status", "Built blocks: " + POST_BLOCKS);
    }

    @Test
    void aStaleHandleSwitchesPhysicsOff() {
        startFall();
        assertTrue(engine.close(Duration.ofMinutes(1)));
        assertOffAndRecovers("no engine is open under the handle");
    }

    @Test
    void aMalformedBatchSwitchesPhysicsOff() {
        startFall();
        world.observer.blockChanged(Integer.MAX_VALUE, 1, 0, 0, STONE, Cause.PLACE, null);
        assertOffAndRecovers("malformed batch at byte");
    }

    @Test
    void anEngineThatFallsBehindCatchesUpAndMissesNothing() {
        engine.inject(Fault.STALL);
        for (int y = 1; y <= POST_BLOCKS; y++) {
            world.set(new Pos(8, y, 8), STONE, Cause.PLACE);
            runAlone(10);
        }
        engine.inject(Fault.RESUME);
        command("status", "Built blocks: " + POST_BLOCKS);
        assertFallsWithNothingSaid();
    }

    @Test
    void aHungEngineIsGivenUpAndNoOtherIsStartedOnItsStore() {
        startFall();
        engine.inject(Fault.HANG);
        runAlone(2500);
        assertSaidOnce("has not finished a tick");
        assertEquals(POST_BLOCKS - 1, stoneCount());
        command("reload", "still holds the store");

        engine.inject(Fault.RESUME);
        while (!corbel.probe().isRunning()) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            corbel.execute(admin, "reload");
        }
        run(100);
        assertEquals(POST_BLOCKS - 1, stoneCount());
    }

    @Test
    void moreQuestionsThanMayWaitAreRefusedAndTheRestAnswered() {
        engine.inject(Fault.STALL);
        for (int i = 0; i < 300; i++) {
            corbel.execute(admin, "perf");
        }
        assertTrue(admin.said().contains("has not answered"), admin.said());
        engine.inject(Fault.RESUME);
        runUntil(() -> admin.said().contains("at the median"));
        assertFallsWithNothingSaid();
    }

    @Test
    void batchesThatPileUpSwitchPhysicsOffBeforeTheMemoryLimit() throws IOException {
        limitMemory(64);
        startFall();
        engine.inject(Fault.STALL);
        for (int tick = 0; tick < 40 && corbel.probe().isRunning(); tick++) {
            for (int i = 0; i < EventBuffer.MAX_CHANGE_COUNT; i++) {
                world.observer.blockChanged(0, 40, 0, i % 2 * STONE, (i + 1) % 2 * STONE, Cause.COMMAND, null);
            }
            runAlone(1);
        }
        assertTrue(Engine.memory().peakBytes() <= 64 * MEGABYTE, Engine.memory().toString());
        assertSaidOnce("batches were waiting");
        assertEquals(POST_BLOCKS - 1, stoneCount());
        engine.inject(Fault.RESUME);
        while (Engine.memory().limitBytes() > 0) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        assertOffAndRecovers("batches were waiting");
    }

    @Test
    void memoryThatCannotBeGivenUpSwitchesPhysicsOffBelowTheLimit() throws IOException {
        limitMemory(64);
        buildPost();
        world.set(new Pos(8, POST_BLOCKS, 8), 0, Cause.BREAK);
        engine.inject(Fault.LEAK);
        runUntil(() -> !corbel.probe().isRunning());
        assertTrue(Engine.memory().peakBytes() <= 64 * MEGABYTE, Engine.memory().toString());
        assertSaidOnce("drops its caches");
        assertSaidOnce("holds large structures still");
        assertOffAndRecovers("memory limit of 64 MB");
    }

    @Test
    void structuresThatTogetherNeedTooMuchAreHeldStillAndTheRecordingReplays() throws IOException {
        limitMemory(64);
        command("record start short", "Recording to");
        for (int keep = 1; keep <= 10; keep++) {
            buildKeep(32 * keep);
        }
        runUntil(() -> log.toString(StandardCharsets.UTF_8).contains("is held still"));
        run(200);
        assertFallsWithNothingSaid();
        assertTrue(Engine.memory().peakBytes() <= 64 * MEGABYTE, Engine.memory().toString());
        command("status", "Limit: 64.");

        command("record stop", "Recorded");
        limitMemory(512);
        command("replay short", "came out the same");
    }

    @Test
    void fiftyOpensAndClosesLeaveNoMemoryAndNoThread() throws IOException {
        assumeTrue(Files.isDirectory(THREADS), "native threads are counted through /proc");
        corbel.stop();
        long[] usedBytes = new long[50];
        for (int round = 0; round < usedBytes.length; round++) {
            start();
            if (round % 5 == 0) {
                startFall();
            }
            if (round % 10 == 0) {
                engine.injectPanic(Engine.PanicSite.WORKER);
            }
            assertTrue(Engine.memory().usedBytes() > MEGABYTE / 16 && engineThreadCount() > 0);
            corbel.stop();
            while (engineThreadCount() > 0) {
                LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
            }
            usedBytes[round] = Engine.memory().usedBytes();
        }
        // The threads' queues leave a little garbage, which is collected late but does not grow.
        long early = IntStream.range(0, 25).mapToLong(i -> usedBytes[i]).min().orElseThrow();
        long late = IntStream.range(25, 50).mapToLong(i -> usedBytes[i]).min().orElseThrow();
        assertTrue(late < MEGABYTE && late - early < 25 * 1024, early + " bytes, and then " + late);
    }

    private void start() {
        world = new FakeWorld();
        IntStream.range(0, 256).forEach(i -> world.blocks.put(new Pos(i % 16, 0, i / 16), state("bedrock")));
        corbel = Corbel.create(new FakeHost(folder, folder.resolve("config"), folder.resolve("world"), FakeBlocks.ALL));
        world.observer = corbel.open(world);
        world.observer.chunkLoaded(0, 0);
        corbel.start();
        engine = corbel.probe().engine();
    }

    private void run(int count) {
        for (int i = 0; i < count; i++) {
            corbel.tick();
            corbel.probe().awaitEngine();
        }
    }

    /** The server's ticks, whatever the engine does. */
    private void runAlone(int count) {
        IntStream.range(0, count).forEach(_ -> corbel.tick());
    }

    private void runUntil(BooleanSupplier isDone) {
        for (int tick = 0; !isDone.getAsBoolean(); tick++) {
            assertTrue(tick < 10_000, admin.said() + log.toString(StandardCharsets.UTF_8));
            run(1);
            // A replay has a thread of its own, which no tick waits for.
            LockSupport.parkNanos(tick < 500 ? 0 : Duration.ofMillis(10).toNanos());
        }
    }

    private void command(String line, String expected) {
        admin.chat.clear();
        corbel.execute(admin, line);
        runUntil(() -> admin.said().contains(expected));
    }

    private void limitMemory(int megabytes) throws IOException {
        Files.writeString(folder.resolve("config/corbel.json"), "{\"limits\": {\"memoryMb\": " + megabytes + "}}");
        command("reload", "Read ");
    }

    private void buildPost() {
        for (int y = 1; y <= POST_BLOCKS; y++) {
            world.set(new Pos(8, y, 8), STONE, Cause.PLACE);
        }
        run(10);
    }

    /** 18,000 blocks from that x on, in three ticks, since under a low limit the engine passes over a larger batch. */
    private void buildKeep(int west) {
        IntStream.range(0, 4).forEach(i -> world.observer.chunkLoaded(west / 16 + i % 2, i / 2));
        for (int i = 0; i < 30 * 30 * 21; i++) {
            Pos pos = new Pos(west + 1 + i % 30, i / 900, 1 + i / 30 % 30);
            world.set(pos, pos.y() == 0 ? state("bedrock") : STONE, pos.y() == 0 ? Cause.COMMAND : Cause.PLACE);
            if ((i + 1) % (30 * 30 * 7) == 0) {
                run(1);
            }
        }
    }

    /** Returns with blocks in the air. */
    private void startFall() {
        buildPost();
        world.set(new Pos(8, 1, 8), 0, Cause.BREAK);
        runUntil(() -> world.stateAt(new Pos(8, POST_BLOCKS, 8)) == 0);
    }

    private long stoneCount() {
        return world.blocks.values().stream().filter(state -> state == STONE).count() + world.drops.size();
    }

    private void assertSaidOnce(String words) {
        String text = log.toString(StandardCharsets.UTF_8);
        assertEquals(
                1,
                text.lines()
                        .filter(line -> line.contains(words) && line.contains("Corbel"))
                        .count(),
                text);
    }

    private void assertFallsWithNothingSaid() {
        startFall();
        String text = log.toString(StandardCharsets.UTF_8);
        assertFalse(text.contains("ERROR"), text);
    }

    private void assertOffAndRecovers(String cause) {
        run(50);
        assertEquals(POST_BLOCKS - 1, stoneCount());
        assertSaidOnce("Physics is off");
        command("status", cause);
        command("reload", "started again");
        assertEquals(POST_BLOCKS - 1, stoneCount());
        world.blocks.keySet().stream().toList().forEach(pos -> world.set(pos, 0, Cause.COMMAND));
        run(10);
        startFall();
    }

    private static long engineThreadCount() throws IOException {
        try (Stream<Path> threads = Files.list(THREADS)) {
            return threads.filter(FaultsTest::isOfEngine).count();
        }
    }

    private static boolean isOfEngine(Path thread) {
        try {
            return Files.readString(thread.resolve("comm")).startsWith("corbel-");
        } catch (IOException hasEnded) {
            return false;
        }
    }
}
