package dev.corbel.fabric.world;

import dev.corbel.protocol.Pos;
import net.minecraft.world.level.chunk.LevelChunk;

final class Biomes {
    private Biomes() {}

    /** The level's own look-up blurs the position, and may wait for the next chunk. */
    static String at(LevelChunk chunk, Pos pos) {
        return chunk.getNoiseBiome(pos.x() >> 2, pos.y() >> 2, pos.z() >> 2).getRegisteredName();
    }
}
