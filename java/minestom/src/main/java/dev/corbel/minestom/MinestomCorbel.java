package dev.corbel.minestom;

import dev.corbel.Corbel;
import dev.corbel.minestom.adapter.CorbelCommand;
import dev.corbel.minestom.adapter.MinestomHost;
import dev.corbel.minestom.adapter.MinestomWorld;
import dev.corbel.minestom.adapter.ObservedChunk;
import dev.corbel.minestom.adapter.Points;
import dev.corbel.minestom.adapter.WarmUp;
import dev.corbel.protocol.Cause;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.coordinate.Point;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.timer.ExecutionType;
import net.minestom.server.timer.Task;
import net.minestom.server.timer.TaskSchedule;
import net.minestom.server.utils.chunk.ChunkSupplier;

/**
 * Corbel in a Minestom server of your own. It runs at the end of each tick of the server's scheduler, which is the
 * "server thread" of {@link dev.corbel.api.Physics}: once the server has started, call both from that scheduler's tasks.
 */
public final class MinestomCorbel implements AutoCloseable {
    private final Corbel corbel;
    private final List<MinestomWorld> worlds = new ArrayList<>();
    private final Command command;
    private final Task ticking;

    private MinestomCorbel(Path folder) {
        corbel = Corbel.create(new MinestomHost(folder));
        command = CorbelCommand.of(corbel);
        MinecraftServer.getCommandManager().register(command);
        WarmUp.run();
        corbel.start();
        ticking = MinecraftServer.getSchedulerManager()
                .scheduleTask(corbel::tick, TaskSchedule.nextTick(), TaskSchedule.nextTick(), ExecutionType.TICK_END);
    }

    /**
     * Starts the engine and adds {@code /corbel}, after {@code MinecraftServer.init}. The folder gets {@code config/} and
     * {@code world/corbel/}. If the engine cannot start, the log says why and the server goes on without physics.
     */
    public static MinestomCorbel start(Path folder) {
        return new MinestomCorbel(folder);
    }

    /**
     * Gives an instance physics, and replaces its chunk supplier. What is saved of it goes by its dimension name.
     *
     * @throws IllegalArgumentException if it has chunks already, or the dimension name of another that was added
     */
    public void add(InstanceContainer instance) {
        if (!instance.getChunks().isEmpty()) {
            throw new IllegalArgumentException("An instance must be added before its first chunk is loaded.");
        }
        if (worlds.stream().anyMatch(world -> world.id().equals(instance.getDimensionName()))) {
            throw new IllegalArgumentException("An instance named " + instance.getDimensionName() + " has been added.");
        }
        worlds.add(new MinestomWorld(instance, corbel));
        ChunkSupplier observed = instance.getChunkSupplier();
        instance.setChunkSupplier((owner, chunkX, chunkZ) -> {
            Chunk chunk = observed.createChunk(owner, chunkX, chunkZ);
            ((ObservedChunk) chunk).markFinished();
            return chunk;
        });
    }

    /**
     * Sets a block in a loaded chunk as a builder would: it must be carried, and air breaks what was there. Players' own
     * edits count like that already. A block set through Minestom alone is natural, like terrain.
     *
     * @throws IllegalArgumentException if the instance has not been added
     */
    public void build(InstanceContainer instance, Point at, Block block) {
        MinestomWorld world = worlds.stream()
                .filter(added -> added.instance().equals(instance))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("The instance has not been added."));
        world.edit(Points.cell(at), block, block.isAir() ? Cause.BREAK : Cause.PLACE, null);
    }

    /** Saves what Corbel knows of the worlds. Call it whenever you have saved their chunks. */
    public void saved() {
        corbel.saved();
    }

    /** Lands what is in the air and stops the engine. Call it before the last save of the chunks. */
    @Override
    public void close() {
        ticking.cancel();
        MinecraftServer.getCommandManager().unregister(command);
        corbel.stop();
    }
}
