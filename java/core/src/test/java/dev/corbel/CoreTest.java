package dev.corbel;

import static dev.corbel.fake.FakeBlocks.state;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.api.Material;
import dev.corbel.api.Physics;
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
import java.util.ArrayList;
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

    private String command(String line) {
        admin.chat.clear();
        corbel.execute(admin, line);
        run(10, corbel::tick);
        return admin.said();
    }

    @Test
    void theNamesOfZonesAndRecordingsAreCompletedAlsoAfterARestart() {
        start(new FakeWorld());
        assertEquals("This world has no recordings.", command("record list"));
        List.of("zone set spawn never 0 0 0 9 9 9", "zone set mine only 0 0 0 9 9 9", "record start bug", "record stop")
                .forEach(this::command);
        assertEquals(List.of("mine", "spawn"), corbel.complete(admin, "zone remove "));
        List.of("zone remove mine", "confirm").forEach(this::command);
        corbel.stop();

        start(new FakeWorld());
        run(3, corbel::tick);
        assertEquals(List.of("spawn"), corbel.complete(admin, "zone remove "));
        assertEquals(List.of("bug"), corbel.complete(admin, "replay b"));
        assertTrue(command("record list").matches("bug: [\\d,]+ KB, .* ago"), admin.said());
    }

    @Test
    void noCommandAtTheEdgeOfTheWorldSwitchesPhysicsOff() {
        start(new FakeWorld());
        for (String edge : List.of("30000000", "-30000000")) {
            for (String line : List.of(
                    "inspect # # #",
                    "preview # # # stone",
                    "predict # # #",
                    "why # # #",
                    "grade # # #",
                    "repair 1 # 1",
                    "selftest 1 # 1",
                    "adopt # # # # # #",
                    "adopt connected # # #",
                    "release # # # 0 0 0",
                    "release connected # # #",
                    "zone set far never # # # 0 0 0",
                    "tornado summon 5 # #")) {
                String answer = command(line.replace("#", edge)) + command("confirm");
                assertTrue(corbel.probe().isRunning() && !answer.contains("command has failed"), line + ": " + answer);
            }
        }
    }

    @Test
    void anotherModsNullIsRefusedAtOnceAndHarmsNothing() {
        start(new FakeWorld());
        List<Physics> running = new ArrayList<>();
        Physics.onStart(physics -> {
            if (running.isEmpty()) {
                running.add(physics);
            }
        });
        Physics physics = running.getFirst();
        assertThrows(NullPointerException.class, () -> physics.registerMaterial("minecraft:stone", null));
        assertThrows(NullPointerException.class, () -> physics.registerMaterial(null, new Material(1, 1, 1, 1)));
        assertThrows(NullPointerException.class, () -> physics.addVeto(null));
        assertThrows(NullPointerException.class, () -> physics.onIncident(null));
        run(3, corbel::tick);
        assertTrue(status().contains("Physics is on"), admin.said());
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
