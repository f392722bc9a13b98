package dev.corbel.fabric.world;

import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.phys.AABB;
import org.jspecify.annotations.Nullable;

/** Positions in the core's terms and the game's, and which of them are loaded. */
public final class Places {
    /** How far neighbours' reactions are expected to run: the length of a redstone signal. */
    private static final int REACTION_REACH = 16;

    private Places() {}

    public static BlockPos toGame(Pos pos) {
        return new BlockPos(pos.x(), pos.y(), pos.z());
    }

    static AABB toGame(Vec3 min, Vec3 max) {
        return new AABB(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    public static Pos fromGame(BlockPos pos) {
        return new Pos(pos.getX(), pos.getY(), pos.getZ());
    }

    public static Vec3 fromGame(net.minecraft.world.phys.Vec3 vector) {
        return new Vec3(vector.x, vector.y, vector.z);
    }

    public static @Nullable LevelChunk chunkAt(ServerLevel level, Pos pos) {
        return level.getChunkSource().getChunkNow(pos.x() >> 4, pos.z() >> 4);
    }

    /** Whether the game could look that many blocks to any side without loading a chunk. */
    public static boolean isLoadedAround(ServerLevel level, int x, int z, int reach) {
        for (int chunkX = (x - reach) >> 4; chunkX <= (x + reach) >> 4; chunkX++) {
            for (int chunkZ = (z - reach) >> 4; chunkZ <= (z + reach) >> 4; chunkZ++) {
                if (level.getChunkSource().getChunkNow(chunkX, chunkZ) == null) {
                    return false;
                }
            }
        }
        return true;
    }

    /** At the rim of the loaded world, a neighbour that reacted would load its chunk. No player sees that far. */
    static boolean mayReactAround(ServerLevel level, BlockPos pos) {
        return isLoadedAround(level, pos.getX(), pos.getZ(), REACTION_REACH);
    }
}
