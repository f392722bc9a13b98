package net.fabricmc.fabric.api.event.lifecycle.v1;

import net.fabricmc.fabric.api.event.Event;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.chunk.LevelChunk;

public final class ServerChunkEvents {
    public static final Event<Load> CHUNK_LOAD = new Event<>();
    public static final Event<Unload> CHUNK_UNLOAD = new Event<>();

    private ServerChunkEvents() {}

    public interface Load {
        void onChunkLoad(ServerLevel level, LevelChunk chunk, boolean generated);
    }

    public interface Unload {
        void onChunkUnload(ServerLevel level, LevelChunk chunk);
    }
}
