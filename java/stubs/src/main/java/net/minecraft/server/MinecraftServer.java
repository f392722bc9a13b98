package net.minecraft.server;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerLevelEvents;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerLifecycleEvents;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerTickEvents;
import net.fabricmc.loader.api.FabricLoader;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.network.chat.Component;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.players.PlayerList;
import net.minecraft.world.level.storage.LevelResource;

/** Raises Fabric's events in the order in which Fabric API does. */
public class MinecraftServer {
    public final List<Component> console = new ArrayList<>();
    public final List<ServerLevel> levels = new ArrayList<>();
    public Commands commands = new Commands();
    public boolean isPaused;
    protected final Thread thread = Thread.currentThread();
    /** What other threads have asked the server's to do. */
    protected final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

    private final PlayerList players = new PlayerList();
    private final ServerTickRateManager tickRate = new ServerTickRateManager();

    /** Starts, with the work of loading the first chunks in its place. */
    public void start(List<ServerLevel> startingLevels, Runnable loadChunks) {
        ServerLifecycleEvents.SERVER_STARTING.listeners.forEach(each -> each.onServerStarting(this));
        for (ServerLevel level : startingLevels) {
            levels.add(level);
            ServerLevelEvents.LOAD.listeners.forEach(each -> each.onLevelLoad(this, level));
        }
        loadChunks.run();
        ServerLifecycleEvents.SERVER_STARTED.listeners.forEach(each -> each.onServerStarted(this));
    }

    public void tick() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
        processPacketsAndTick(false);
    }

    protected void processPacketsAndTick(boolean isSprinting) {
        tickServer(() -> true);
    }

    protected void tickServer(BooleanSupplier haveTime) {
        if (isPaused) {
            return;
        }
        ServerTickEvents.START_SERVER_TICK.listeners.forEach(each -> each.onStartTick(this));
        ServerTickEvents.END_SERVER_TICK.listeners.forEach(each -> each.onEndTick(this));
    }

    public void reloadResources() {
        commands = new Commands();
        ServerLifecycleEvents.END_DATA_PACK_RELOAD.listeners.forEach(each -> each.endDataPackReload(this, null, true));
    }

    public void saveAllChunks() {
        ServerLifecycleEvents.AFTER_SAVE.listeners.forEach(each -> each.onAfterSave(this, false, false));
    }

    public void stopServer() {
        ServerLifecycleEvents.SERVER_STOPPING.listeners.forEach(each -> each.onServerStopping(this));
        levels.forEach(level -> level.getChunkSource().unloadAll());
        saveAllChunks();
        for (ServerLevel level : levels) {
            ServerLevelEvents.UNLOAD.listeners.forEach(each -> each.onLevelUnload(this, level));
        }
    }

    public Path getWorldPath(LevelResource resource) {
        return FabricLoader.getInstance().getGameDir().resolve("world").resolve(".");
    }

    public PlayerList getPlayerList() {
        return players;
    }

    public ServerTickRateManager tickRateManager() {
        return tickRate;
    }

    public CommandSourceStack createCommandSourceStack() {
        ServerLevel overworld = levels.getFirst();
        return new CommandSourceStack(
                overworld, overworld.getRespawnData().pos().getCenter(), null);
    }

    public boolean isSameThread() {
        return thread.equals(Thread.currentThread());
    }
}
