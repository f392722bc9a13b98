package dev.corbel.fabric;

import dev.corbel.Corbel;
import dev.corbel.fabric.show.Outbox;
import dev.corbel.fabric.world.BlockTable;
import dev.corbel.fabric.world.FabricWorld;
import dev.corbel.host.BlockFacts;
import dev.corbel.host.Host;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.fabricmc.loader.api.FabricLoader;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.storage.LevelResource;
import org.jspecify.annotations.Nullable;

/** One run of one server. */
public final class FabricServer implements Host {
    private final MinecraftServer server;
    private final List<String> shortcomings;
    private final Thread thread = Thread.currentThread();
    private final Outbox outbox = new Outbox();
    private final Map<ServerLevel, FabricWorld> levels = new LinkedHashMap<>();
    private @Nullable Corbel core;
    private boolean hasTicked;

    FabricServer(MinecraftServer server, List<String> shortcomings) {
        this.server = server;
        this.shortcomings = shortcomings;
    }

    public Corbel core() {
        if (core == null) {
            core = Corbel.create(this);
        }
        return core;
    }

    public Outbox outbox() {
        return outbox;
    }

    public boolean isOnServerThread() {
        return Thread.currentThread().equals(thread);
    }

    void open(ServerLevel level) {
        FabricWorld world = new FabricWorld(level, outbox);
        levels.put(level, world);
        Changes.watch(level, core().open(world));
    }

    void close(ServerLevel level) {
        levels.remove(level);
        Changes.close(level);
    }

    void start() {
        core().start();
    }

    void tick() {
        hasTicked = true;
        Changes.settle();
        if (server.tickRateManager().runsNormally()) {
            core().tick();
            levels.values().forEach(FabricWorld::catchUp);
        } else {
            core().idle();
        }
    }

    void sendEffects() {
        outbox.flush();
    }

    void idleIfPaused() {
        if (!hasTicked) {
            core().idle();
            sendEffects();
        }
        hasTicked = false;
    }

    void stop() {
        try {
            core().stop();
        } finally {
            levels.keySet().forEach(Changes::forget);
        }
    }

    @Override
    public Path serverFolder() {
        return FabricLoader.getInstance().getGameDir();
    }

    @Override
    public Path configFolder() {
        return FabricLoader.getInstance().getConfigDir();
    }

    @Override
    public Path saveFolder() {
        return server.getWorldPath(LevelResource.ROOT).normalize();
    }

    @Override
    public List<BlockFacts> blocks() {
        return BlockTable.read();
    }

    @Override
    public List<String> shortcomings() {
        return shortcomings;
    }
}
