package dev.corbel.bench;

import dev.corbel.Corbel;
import dev.corbel.files.Folders;
import dev.corbel.host.Actor;
import dev.corbel.host.WorldObserver;
import dev.corbel.minestom.adapter.MinestomHost;
import dev.corbel.minestom.adapter.MinestomWorld;
import dev.corbel.minestom.adapter.ObservedChunk;
import dev.corbel.protocol.Cause;
import dev.corbel.session.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import net.minestom.server.MinecraftServer;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.ChunkLoader;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.utils.chunk.ChunkSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What Corbel costs the server's thread, with a real engine that has caught up and is asleep before each call. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class ServerThread {
    private static final int SIDE = 100;
    private static final int CHANGE_COUNT = SIDE * SIDE;

    private final Actor player = new Player(UUID.randomUUID(), "Builder", false);
    private Path folder;
    private Corbel corbel;
    private Probe probe;
    private WorldObserver observer;

    private record Player(UUID uuid, String name, boolean isCreative) implements Actor {}

    @Setup
    public void start() throws IOException {
        MinecraftServer.init();
        folder = Files.createTempDirectory("corbel-bench");
        corbel = Corbel.create(new MinestomHost(folder));
        corbel.start();
        probe = corbel.probe();
        InstanceContainer instance = MinecraftServer.getInstanceManager().createInstanceContainer(ChunkLoader.noop());
        observer = new MinestomWorld(instance, corbel).observer();
        ChunkSupplier observed = instance.getChunkSupplier();
        instance.setChunkSupplier((owner, chunkX, chunkZ) -> {
            Chunk chunk = observed.createChunk(owner, chunkX, chunkZ);
            ((ObservedChunk) chunk).markFinished();
            return chunk;
        });
        for (int i = 0; i < 21 * 21; i++) {
            instance.loadChunk(i / 21 - 10, i % 21 - 10).join();
        }
    }

    @Setup(Level.Invocation)
    public void catchUp() {
        corbel.tick();
        probe.awaitEngine();
    }

    @TearDown
    public void stop() {
        boolean wasRunning = probe.isRunning();
        corbel.stop();
        MinecraftServer.stopCleanly();
        Folders.erase(folder);
        if (!wasRunning) {
            throw new IllegalStateException("Physics was off, so the figures mean nothing.");
        }
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.MICROSECONDS)
    public void idleTick() {
        corbel.tick();
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.NANOSECONDS)
    @OperationsPerInvocation(CHANGE_COUNT)
    public void blockChange() {
        reportLayer(0, Cause.BREAK);
    }

    /** All that a tick with such a fill costs: seeing each change, and handing the batch over. */
    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    public void fillOfAMillion() {
        for (int y = 0; y < SIDE; y++) {
            reportLayer(y, Cause.COMMAND);
        }
        corbel.tick();
    }

    private void reportLayer(int y, Cause cause) {
        int before = Block.STONE.stateId();
        int after = Block.AIR.stateId();
        WorldObserver observer = this.observer;
        Actor actor = cause == Cause.BREAK ? player : null;
        for (int x = 0; x < SIDE; x++) {
            for (int z = 0; z < SIDE; z++) {
                // As the adapters do.
                if (!observer.isFlooded()) {
                    observer.blockChanged(x, y, z, before, after, cause, actor);
                }
            }
        }
    }
}
