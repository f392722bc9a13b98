package net.fabricmc.fabric.api.event.lifecycle.v1;

import net.fabricmc.fabric.api.event.Event;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.packs.resources.CloseableResourceManager;

public final class ServerLifecycleEvents {
    public static final Event<ServerStarting> SERVER_STARTING = new Event<>();
    public static final Event<ServerStarted> SERVER_STARTED = new Event<>();
    public static final Event<ServerStopping> SERVER_STOPPING = new Event<>();
    public static final Event<EndDataPackReload> END_DATA_PACK_RELOAD = new Event<>();
    public static final Event<AfterSave> AFTER_SAVE = new Event<>();

    private ServerLifecycleEvents() {}

    public interface ServerStarting {
        void onServerStarting(MinecraftServer server);
    }

    public interface ServerStarted {
        void onServerStarted(MinecraftServer server);
    }

    public interface ServerStopping {
        void onServerStopping(MinecraftServer server);
    }

    public interface EndDataPackReload {
        void endDataPackReload(MinecraftServer server, CloseableResourceManager resources, boolean success);
    }

    public interface AfterSave {
        void onAfterSave(MinecraftServer server, boolean flush, boolean force);
    }
}
