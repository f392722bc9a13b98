package dev.corbel.fabric;

import dev.corbel.fabric.check.Feature;
import dev.corbel.fabric.command.CommandTree;
import java.util.List;
import java.util.function.Consumer;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerChunkEvents;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerLevelEvents;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerLifecycleEvents;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerTickEvents;
import org.jspecify.annotations.Nullable;

/** Passes Fabric's events to the running server. In single player, one server follows another in the same process. */
public final class Wiring {
    private static volatile @Nullable FabricServer running;

    private Wiring() {}

    static void connect(List<String> shortcomings) {
        // Levels and their first chunks load before the server has started.
        ServerLifecycleEvents.SERVER_STARTING.register(server -> {
            Guard.forgetReports();
            Guard.run("preparing", () -> running = new FabricServer(server, shortcomings));
        });
        ServerLevelEvents.LOAD.register((_, level) -> tell("opening a dimension", host -> host.open(level)));
        ServerLifecycleEvents.SERVER_STARTED.register(_ -> tell("starting the engine", FabricServer::start));
        ServerChunkEvents.CHUNK_LOAD.register(
                (level, chunk, _) -> Guard.run("loading a chunk", () -> Changes.chunkLoaded(level, chunk)));
        ServerChunkEvents.CHUNK_UNLOAD.register(
                (level, chunk) -> Guard.run("unloading a chunk", () -> Changes.chunkUnloaded(level, chunk)));
        // The game sends changed blocks in the middle of a tick. Changing them before that, and sending the pictures
        // after it, lets a client swap a picture for its block with no gap.
        ServerTickEvents.START_SERVER_TICK.register(_ -> tell("ticking", FabricServer::tick));
        ServerTickEvents.END_SERVER_TICK.register(_ -> tell("sending effects", FabricServer::sendEffects));
        ServerLifecycleEvents.END_DATA_PACK_RELOAD.register((_, _, succeeded) -> {
            if (succeeded) {
                tell("reloading tags", host -> host.core().blocksReloaded());
            }
        });
        ServerLifecycleEvents.AFTER_SAVE.register(
                (_, _, _) -> tell("saving", host -> host.core().saved()));
        ServerLevelEvents.UNLOAD.register((_, level) -> tell("closing a dimension", host -> host.close(level)));
        // By the time of its last save, the game has unloaded the chunks in which things have to land.
        ServerLifecycleEvents.SERVER_STOPPING.register(_ -> {
            tell("stopping", FabricServer::stop);
            running = null;
        });
        if (Feature.COMMANDS.isOn()) {
            CommandTree.connect();
        }
    }

    public static @Nullable FabricServer running() {
        return running;
    }

    /** Ends each turn of the server's loop, also those in which it is paused and raises no event. */
    public static void afterServerLoop() {
        tell("waiting for players", FabricServer::idleIfPaused);
    }

    private static void tell(String activity, Consumer<FabricServer> work) {
        FabricServer host = running;
        if (host != null) {
            Guard.run(activity, () -> work.accept(host));
        }
    }
}
