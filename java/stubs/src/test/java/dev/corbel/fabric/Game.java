package dev.corbel.fabric;

import dev.corbel.fabric.show.Outbox;
import dev.corbel.fabric.world.FabricWorld;
import dev.corbel.protocol.Pos;
import eu.pb4.common.protection.api.CommonProtection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.fabricmc.api.EnvType;
import net.fabricmc.fabric.api.command.v2.CommandRegistrationCallback;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerChunkEvents;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerLevelEvents;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerLifecycleEvents;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerTickEvents;
import net.fabricmc.fabric.api.permission.v1.PermissionPredicates;
import net.minecraft.core.BlockPos;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.dedicated.DedicatedServer;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.item.BlockItem;
import net.minecraft.world.item.context.BlockPlaceContext;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;
import standin.Installation;
import standin.VanillaBlocks;

/** A stand-in server with one dimension, and what a test does on it. */
public final class Game {
    /** In the middle chunk of the nine that load at the start. */
    public static final BlockPos HERE = new BlockPos(8, 70, 8);

    public final MinecraftServer server;
    public final ServerLevel level;
    public final Outbox outbox = new Outbox();

    public Game(Path folder, String... mods) {
        this(DedicatedServer.create(), folder, EnvType.SERVER, mods);
    }

    public Game(MinecraftServer server, Path folder, EnvType side, String... mods) {
        Installation.use(folder, side, mods);
        CommonProtection.CLAIMS.clear();
        PermissionPredicates.GRANTS.clear();
        this.server = server;
        level = new ServerLevel(server, "minecraft:overworld");
    }

    /** A started server on which the mod's entry point has not run. */
    public static Game withoutMod(Path folder, String... mods) {
        forgetListeners();
        return new Game(folder, mods).start();
    }

    /** Fabric's events are global, and outlive a test. */
    public static void forgetListeners() {
        Stream.of(
                        CommandRegistrationCallback.EVENT,
                        ServerChunkEvents.CHUNK_LOAD,
                        ServerChunkEvents.CHUNK_UNLOAD,
                        ServerLevelEvents.LOAD,
                        ServerLevelEvents.UNLOAD,
                        ServerLifecycleEvents.SERVER_STARTING,
                        ServerLifecycleEvents.SERVER_STARTED,
                        ServerLifecycleEvents.SERVER_STOPPING,
                        ServerLifecycleEvents.END_DATA_PACK_RELOAD,
                        ServerLifecycleEvents.AFTER_SAVE,
                        ServerTickEvents.START_SERVER_TICK,
                        ServerTickEvents.END_SERVER_TICK)
                .forEach(event -> event.listeners.clear());
    }

    public Game start() {
        server.start(
                List.of(level),
                () -> IntStream.range(0, 9).forEach(i -> level.getChunkSource().load(i / 3 - 1, i % 3 - 1)));
        return this;
    }

    /** The adapter alone, with no core to drive it. */
    public FabricWorld world() {
        return new FabricWorld(level, outbox);
    }

    public ServerPlayer join(String name) {
        ServerPlayer player = new ServerPlayer(level, HERE.getCenter(), name);
        level.entities.add(player);
        server.getPlayerList().online.put(player.getUUID(), player);
        return player;
    }

    public void set(BlockPos pos, String state) {
        level.setBlock(pos, VanillaBlocks.parse(state), Block.UPDATE_ALL);
    }

    public void generate(BlockPos pos, String state) {
        level.getChunkSource().onDisk(pos.getX() >> 4, pos.getZ() >> 4).generate(pos, VanillaBlocks.parse(state));
    }

    public void place(ServerPlayer player, BlockPos pos, String text) {
        BlockState state = VanillaBlocks.parse(text);
        ((BlockItem) state.getBlock().asItem()).place(new BlockPlaceContext(player, pos, state));
    }

    /** How many of each item lie about, those inside dropped boxes included. */
    public Map<String, Integer> droppedItems() {
        Map<String, Integer> counts = new TreeMap<>();
        for (Entity entity : level.entities) {
            if (entity instanceof ItemEntity item) {
                counts.merge(item.getItem().getItem().name, item.getItem().getCount(), Integer::sum);
                item.getItem().data.items.forEach((name, count) -> counts.merge(name, count, Integer::sum));
            }
        }
        return counts;
    }

    public static Pos pos(BlockPos pos) {
        return new Pos(pos.getX(), pos.getY(), pos.getZ());
    }

    public static int id(String state) {
        return VanillaBlocks.parse(state).id;
    }
}
