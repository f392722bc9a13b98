package dev.corbel;

import static dev.corbel.fake.FakeBlocks.state;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.fake.FakeBlocks;
import dev.corbel.fake.FakePlayer;
import dev.corbel.fake.FakeWorld;
import dev.corbel.host.BlockFacts;
import dev.corbel.host.Host;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Pos;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The core with the real engine, on a host that can misbehave. */
final class CoreTest {
    private static final int STONE = state("stone");

    @TempDir
    Path folder;

    private final FakePlayer admin = new FakePlayer();
    private Corbel corbel;

    private record FakeHost(Path serverFolder, Path configFolder, Path saveFolder, List<BlockFacts> blocks)
            implements Host {}

    private void start(FakeWorld world) {
        corbel = Corbel.create(new FakeHost(folder, folder.resolve("config"), folder.resolve("world"), FakeBlocks.ALL));
        world.observer = corbel.open(world);
        world.observer.chunkLoaded(0, 0);
        corbel.start();
    }

    @AfterEach
    void stop() {
        corbel.stop();
    }

    private void run(int count, Runnable tick) {
        for (int i = 0; i < count; i++) {
            tick.run();
            corbel.probe().awaitEngine();
        }
    }

    private String status() {
        admin.chat.clear();
        corbel.execute(admin, "status");
        run(3, corbel::idle);
        return admin.said();
    }

    private void buildPost(FakeWorld world) {
        world.set(new Pos(8, 0, 8), state("bedrock"), Cause.COMMAND);
        for (int y = 1; y <= 6; y++) {
            world.set(new Pos(8, y, 8), STONE, Cause.PLACE);
            run(10, corbel::tick);
        }
    }

    private static long stoneCount(FakeWorld world) {
        return world.blocks.values().stream().filter(state -> state == STONE).count() + world.drops.size();
    }

    @Test
    void aPausedServerAnswersCommands() {
        start(new FakeWorld());
        assertTrue(status().contains("Built blocks: 0."), admin.said());
    }

    @Test
    void aHostThatThrowsSwitchesPhysicsOffAndGetsItsBlocksBack() {
        FakeWorld world = new FakeWorld() {
            private int takenCount;

            @Override
            public byte[] take(Pos pos) {
                if (++takenCount == 3) {
                    throw new NoSuchMethodError("renamed in this version");
                }
                return super.take(pos);
            }
        };
        start(world);
        buildPost(world);
        world.set(new Pos(8, 1, 8), 0, Cause.BREAK);
        run(100, corbel::tick);
        assertTrue(status().contains("Physics is off: java.lang.NoSuchMethodError: renamed"), admin.said());
        assertEquals(5, stoneCount(world));
    }

    @Test
    void aDimensionThatClosesInMidFallGetsItsBlocksBack() {
        FakeWorld world = new FakeWorld();
        start(world);
        buildPost(world);
        world.set(new Pos(8, 1, 8), 0, Cause.BREAK);
        for (int tick = 0; stoneCount(world) == 5; tick++) {
            assertTrue(tick < 100, "nothing was lifted");
            run(1, corbel::tick);
        }
        world.observer.close();
        run(50, corbel::tick);
        assertEquals(5, stoneCount(world));
        assertTrue(status().contains("Physics is on"), admin.said());
    }

    @Test
    void seeingAChangeAllocatesNothingAndAFloodOfThemBringsNothingDown() {
        FakeWorld world = new FakeWorld();
        start(world);
        buildPost(world);
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        int count = 4 * EventBuffer.MAX_CHANGE_COUNT;
        world.observer.blockChanged(0, 40, 0, STONE, 0, Cause.BREAK, admin);
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < count; i++) {
            world.observer.blockChanged(0, 40, 0, i % 2 * STONE, (i + 1) % 2 * STONE, Cause.COMMAND, admin);
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        assertTrue(allocated < count / 10, allocated + " bytes");
        run(100, corbel::tick);
        assertTrue(status().contains("Since the start: 0 fell"), admin.said());
    }

    @Test
    void aConfigThatCannotBeReadLeavesPhysicsOff() throws IOException {
        Files.createDirectories(folder.resolve("config/corbel.json"));
        start(new FakeWorld());
        assertTrue(status().contains("it is not a file"), admin.said());
        assertTrue(admin.said().contains("Physics is off"), admin.said());
    }

    @Test
    void aDamagedStoreIsNamedAndNeverOverwritten() throws IOException {
        start(new FakeWorld());
        corbel.stop();
        Path store;
        try (Stream<Path> files = Files.list(folder.resolve("world/corbel"))) {
            store = files.filter(file -> file.toString().endsWith(".redb"))
                    .findFirst()
                    .orElseThrow();
        }
        String damage = "not a store".repeat(1000);
        Files.writeString(store, damage);
        start(new FakeWorld());
        assertTrue(
                status().contains("Physics is off")
                        && admin.said().contains(store.getFileName().toString()),
                admin.said());
        corbel.stop();
        assertEquals(damage, Files.readString(store));
    }
}
