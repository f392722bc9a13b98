package dev.corbel.minestom.server;

import dev.corbel.Corbel;
import dev.corbel.minestom.adapter.Box;
import dev.corbel.minestom.adapter.Containers;
import dev.corbel.minestom.adapter.CorbelCommand;
import dev.corbel.minestom.adapter.MinestomHost;
import dev.corbel.minestom.adapter.MinestomWorld;
import dev.corbel.minestom.adapter.WarmUp;
import dev.corbel.protocol.Census;
import dev.corbel.protocol.Pos;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.minestom.server.Auth;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.block.Block;

/** One world with Corbel in it, from start to stop. Whoever calls {@link #tick} is the server thread. */
final class Game {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int CALM_CENSUS_COUNT = 2;
    private static final int MAX_LIFT_TICKS = 1200;
    private static final long TICK_NANOS = 50_000_000;

    private final Terrain terrain;
    private final Corbel corbel;
    private final MinestomWorld world;
    private final WorldCopy storage;
    private final Command command;
    private final boolean isLockstep;
    private TickListener listener = (_, _) -> {};
    private long tickCount;
    private long lastTickNanos = System.nanoTime();

    /** Hears what Corbel took of each tick and each save, by the clock and in this thread's processor time. */
    interface TickListener {
        void ticked(long wallNanos, long cpuNanos);
    }

    /** In lockstep each tick waits for the engine, so that a scene takes the same ticks on a busy machine. */
    Game(Path folder, Terrain terrain, boolean isLockstep) {
        MinestomHost host = new MinestomHost(folder);
        this.terrain = terrain;
        this.isLockstep = isLockstep;
        storage = new WorldCopy(terrain, host.saveFolder());
        corbel = Corbel.create(host);
        world = new MinestomWorld(
                MinecraftServer.getInstanceManager().createInstanceContainer(terrain.dimension(), storage), corbel);
        command = CorbelCommand.of(corbel);
        MinecraftServer.getCommandManager().register(command);
        corbel.start();
    }

    /** Once for the process. */
    static void initMinestom() {
        System.getProperties().putIfAbsent("minestom.shutdown-on-signal", "false");
        MinecraftServer.init(new Auth.Offline());
        MinecraftServer.setCompressionThreshold(0);
        Containers.registerHandlers();
        WarmUp.run();
        MinecraftServer.process().dispatcher().start();
    }

    Terrain terrain() {
        return terrain;
    }

    Corbel corbel() {
        return corbel;
    }

    MinestomWorld world() {
        return world;
    }

    long tickCount() {
        return tickCount;
    }

    void listen(TickListener tickListener) {
        listener = tickListener;
    }

    void tick() {
        lastTickNanos = System.nanoTime();
        MinecraftServer.process().ticker().tick(lastTickNanos);
        timed(corbel::tick);
        tickCount++;
        if (isLockstep) {
            corbel.probe().awaitEngine();
        }
    }

    /** How long it is until the next tick is due, at the game's own pace. */
    long nanosToNextTick() {
        return lastTickNanos + TICK_NANOS - System.nanoTime();
    }

    void tickOnTime() {
        while (nanosToNextTick() > 0) {
            LockSupport.parkNanos(nanosToNextTick());
        }
        tick();
    }

    void sprintUntilAirborne(int blockCount) {
        long end = tickCount + MAX_LIFT_TICKS;
        while (census().inFlight() < blockCount) {
            if (tickCount >= end) {
                throw new IllegalStateException("never " + blockCount + " blocks in the air");
            }
        }
    }

    /** A tick that is followed at once by the next, as soon as the engine has kept up. */
    void sprint() {
        tick();
        corbel.probe().awaitEngine();
    }

    Census census() {
        return census(this::sprint);
    }

    /** Runs that many ticks at the game's own pace, and then as many as a census takes. */
    Census watch(int count) {
        IntStream.range(0, count).forEach(_ -> tickOnTime());
        return census(this::tickOnTime);
    }

    private Census census(Runnable tick) {
        List<Census> answers = new ArrayList<>();
        corbel.probe().askCensus(answers::add);
        while (answers.isEmpty()) {
            if (!corbel.probe().isRunning()) {
                throw new IllegalStateException("physics is off");
            }
            tick.run();
        }
        return answers.getFirst();
    }

    /** Runs until nothing is waiting, falling or blowing. */
    Census settle(int maxTicks) {
        long end = tickCount + maxTicks;
        int calmCount = 0;
        while (true) {
            Census census = census();
            // A census is taken before its tick's events have had any effect, so one alone can be idle too early.
            calmCount = census.isIdle() && corbel.probe().isApplierIdle() ? calmCount + 1 : 0;
            if (calmCount == CALM_CENSUS_COUNT) {
                return census;
            }
            if (tickCount >= end) {
                throw new IllegalStateException("not at rest after " + maxTicks + " ticks: " + census);
            }
        }
    }

    void load(Box box) {
        List<CompletableFuture<Chunk>> loading = new ArrayList<>();
        chunksOf(box).forEach(chunk -> loading.add(world.instance().loadChunk(chunk.x(), chunk.z())));
        loading.forEach(CompletableFuture::join);
    }

    void unload(Box box) {
        chunksOf(box).forEach(at -> {
            Chunk chunk = world.instance().getChunk(at.x(), at.z());
            if (chunk != null) {
                storage.saveChunk(chunk);
                world.instance().unloadChunk(chunk);
            }
        });
    }

    /** The height of the highest block that is solid or liquid, or one below the world. */
    int surfaceY(int x, int z) {
        int y = world.maxY();
        while (y >= world.minY() && !isSurface(world.blockAt(new Pos(x, y, z)))) {
            y--;
        }
        return y;
    }

    /** What lies about as items. Minestom does not save them. */
    Map<String, Integer> droppedItems() {
        return Containers.tally(world.instance().getEntities().stream()
                .flatMap(
                        entity -> entity instanceof ItemEntity item ? Stream.of(item.getItemStack()) : Stream.empty()));
    }

    void save() {
        world.instance().getChunks().forEach(storage::saveChunk);
        timed(corbel::saved);
    }

    /** Returns the items that lay about at the end. */
    Map<String, Integer> stop() {
        corbel.stop();
        save();
        Map<String, Integer> items = droppedItems();
        MinecraftServer.getCommandManager().unregister(command);
        List.copyOf(world.instance().getPlayers()).forEach(player -> {
            player.kick("The server has stopped.");
            player.remove();
        });
        MinecraftServer.getInstanceManager().unregisterInstance(world.instance());
        return items;
    }

    private void timed(Runnable work) {
        long cpu = THREADS.getCurrentThreadCpuTime();
        long wall = System.nanoTime();
        work.run();
        listener.ticked(System.nanoTime() - wall, THREADS.getCurrentThreadCpuTime() - cpu);
    }

    private static boolean isSurface(Block block) {
        return block.isSolid() || block.isLiquid();
    }

    private static Box chunksOf(Box box) {
        return new Box(
                new Pos(box.min().x() >> 4, 0, box.min().z() >> 4),
                new Pos(box.max().x() >> 4, 0, box.max().z() >> 4));
    }
}
