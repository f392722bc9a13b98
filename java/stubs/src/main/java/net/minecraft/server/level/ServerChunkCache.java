package net.minecraft.server.level;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerChunkEvents;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.chunk.LevelChunk;

public class ServerChunkCache {
    /** Every chunk that has been generated, as if on disk. */
    public final Map<ChunkPos, LevelChunk> saved = new HashMap<>();

    private final Map<ChunkPos, LevelChunk> loaded = new HashMap<>();
    private final ServerLevel level;

    ServerChunkCache(ServerLevel level) {
        this.level = level;
    }

    /** As in the game, there is none for another thread. */
    public LevelChunk getChunkNow(int x, int z) {
        return level.getServer().isSameThread() ? peek(x, z) : null;
    }

    LevelChunk peek(int x, int z) {
        return loaded.get(new ChunkPos(x, z));
    }

    /** A chunk to fill in before it is loaded, as the world generator does. */
    public LevelChunk onDisk(int x, int z) {
        return saved.computeIfAbsent(new ChunkPos(x, z), pos -> new LevelChunk(level, pos));
    }

    /** As in the game, the chunk cannot be had from the level until the event is over. */
    public void load(int x, int z) {
        LevelChunk chunk = onDisk(x, z);
        chunk.level = level;
        ServerChunkEvents.CHUNK_LOAD.listeners.forEach(each -> each.onChunkLoad(level, chunk, false));
        loaded.put(chunk.getPos(), chunk);
    }

    public void unload(int x, int z) {
        LevelChunk chunk = loaded.remove(new ChunkPos(x, z));
        ServerChunkEvents.CHUNK_UNLOAD.listeners.forEach(each -> each.onChunkUnload(level, chunk));
    }

    public int loadedCount() {
        return loaded.size();
    }

    public void unloadAll() {
        List.copyOf(loaded.keySet()).forEach(pos -> unload(pos.x(), pos.z()));
    }
}
