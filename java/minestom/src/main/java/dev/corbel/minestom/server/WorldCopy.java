package dev.corbel.minestom.server;

import dev.corbel.minestom.adapter.ObservedChunk;
import java.nio.file.Path;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.ChunkLoader;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.anvil.AnvilLoader;

/** The server's own copy of a terrain. A chunk is copied when it is first saved, so the original is never written. */
final class WorldCopy implements ChunkLoader {
    private final Terrain original;
    private final AnvilLoader copy;

    WorldCopy(Terrain original, Path folder) {
        this.original = original;
        this.copy = new AnvilLoader(folder, original.dimension().key());
    }

    @Override
    public Chunk loadChunk(Instance instance, int chunkX, int chunkZ) {
        ObservedChunk chunk = (ObservedChunk) copy.loadChunk(instance, chunkX, chunkZ);
        if (chunk != null) {
            chunk.markFinished();
            return chunk;
        }
        chunk = (ObservedChunk) instance.getChunkSupplier().createChunk(instance, chunkX, chunkZ);
        chunk.lockWriteLock();
        try {
            if (original.fill(chunk)) {
                chunk.markFinished();
            }
            chunk.floodWithDaylight();
        } finally {
            chunk.unlockWriteLock();
        }
        return chunk;
    }

    @Override
    public void saveChunk(Chunk chunk) {
        if (((ObservedChunk) chunk).takeUnsaved()) {
            copy.saveChunk(chunk);
        }
    }

    @Override
    public boolean supportsParallelLoading() {
        return true;
    }
}
