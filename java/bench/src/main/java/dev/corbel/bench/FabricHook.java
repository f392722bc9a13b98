package dev.corbel.bench;

import dev.corbel.fabric.Causes;
import dev.corbel.fabric.Changes;
import dev.corbel.fabric.CorbelMod;
import dev.corbel.fabric.Guard;
import dev.corbel.fabric.Wiring;
import dev.corbel.files.Folders;
import dev.corbel.host.Sections;
import dev.corbel.protocol.Cause;
import dev.corbel.session.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import net.fabricmc.api.EnvType;
import net.minecraft.core.BlockPos;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.dedicated.DedicatedServer;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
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
import standin.Installation;
import standin.VanillaBlocks;

/**
 * The same as {@link ServerThread}, through the mod's own hook on the stand-in game. The chunk is a plain array, so
 * that what is timed is the hook, and {@link #unhookedFillOfAMillion} gives what is left of the rest.
 */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@BenchmarkMode(Mode.AverageTime)
@SuppressWarnings("NullAway.Init")
public class FabricHook {
    private static final int CHANGE_COUNT = 2 * Sections.CELL_COUNT;
    private static final int FILL_COUNT = 1_000_000;

    private final BlockPos.MutableBlockPos pos = new BlockPos.MutableBlockPos();

    private Path folder;
    private MinecraftServer server;
    private ServerPlayer player;
    private PlainChunk chunk;
    private Probe probe;
    private int writeCount;

    private static final class PlainChunk extends LevelChunk {
        final BlockState[] palette = {VanillaBlocks.parse("air"), VanillaBlocks.parse("stone")};
        final byte[] cells = new byte[Sections.CELL_COUNT];

        PlainChunk(ServerLevel level) {
            super(level, new ChunkPos(0, 0));
        }

        @Override
        public BlockState getBlockState(BlockPos at) {
            return palette[cells[at.getY() << 8 | at.getZ() << 4 | at.getX()]];
        }
    }

    @Setup
    public void start() throws IOException {
        folder = Files.createTempDirectory("corbel-bench");
        Installation.use(folder, EnvType.SERVER);
        new CorbelMod().onInitialize();
        server = DedicatedServer.create();
        ServerLevel level = new ServerLevel(server, "minecraft:overworld");
        server.start(List.of(level), () -> level.getChunkSource().load(0, 0));
        chunk = new PlainChunk(level);
        player = new ServerPlayer(level, BlockPos.ZERO.getCenter(), "Builder");
        probe = Objects.requireNonNull(Wiring.running()).core().probe();
    }

    @Setup(Level.Invocation)
    public void catchUp() {
        server.tick();
        probe.awaitEngine();
    }

    @TearDown
    public void stop() {
        boolean wasRunning = Guard.isArmed() && probe.isRunning();
        server.stopServer();
        Folders.erase(folder);
        if (!wasRunning) {
            throw new IllegalStateException("Physics was off, so the figures mean nothing.");
        }
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.NANOSECONDS)
    @OperationsPerInvocation(CHANGE_COUNT)
    public int blockChange() {
        return Causes.during(Cause.BREAK, () -> player, () -> writeHooked(CHANGE_COUNT));
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    public void fillOfAMillion() {
        Causes.during(Cause.COMMAND, () -> writeHooked(FILL_COUNT));
        server.tick();
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    public void unhookedFillOfAMillion() {
        for (int i = 0; i < FILL_COUNT; i++) {
            moveOn();
            write();
        }
    }

    /** What the mixin makes of the chunk's method. */
    private int writeHooked(int count) {
        for (int i = 0; i < count; i++) {
            moveOn();
            if (Guard.isArmed() && Changes.isWatched(chunk)) {
                Changes.beforeWrite(chunk, pos);
            }
            write();
            if (Guard.isArmed() && Changes.isUnsettled()) {
                Changes.settle();
            }
        }
        return count;
    }

    private void moveOn() {
        pos.set(writeCount & 15, writeCount >> 8 & 15, writeCount >> 4 & 15);
    }

    /** The section is filled and emptied by turns, so that every write is a change. */
    private void write() {
        chunk.cells[writeCount++ & (Sections.CELL_COUNT - 1)] ^= 1;
    }
}
