package net.minecraft.world.level.chunk;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Holder;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.biome.Biome;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import standin.VanillaBlocks;

public class LevelChunk {
    public final Map<BlockPos, BlockEntity> blockEntities = new HashMap<>();
    public Level level;
    private final ChunkPos pos;
    private final LevelChunkSection[] sections;

    public LevelChunk(Level level, ChunkPos pos) {
        this.level = level;
        this.pos = pos;
        sections = new LevelChunkSection[(level.getMaxY() + 1 - level.getMinY()) >> 4];
        Arrays.setAll(sections, _ -> new LevelChunkSection());
    }

    public Level getLevel() {
        return level;
    }

    public ChunkPos getPos() {
        return pos;
    }

    public LevelChunkSection[] getSections() {
        return sections;
    }

    public Holder<Biome> getNoiseBiome(int quartX, int quartY, int quartZ) {
        return new Holder.Reference<>("minecraft:plains");
    }

    public BlockState getBlockState(BlockPos at) {
        boolean isInside = at.getY() >= level.getMinY() && at.getY() <= level.getMaxY();
        return isInside
                ? sectionAt(at).getBlockState(at.getX() & 15, at.getY() & 15, at.getZ() & 15)
                : Block.stateById(0);
    }

    /** Writes a cell and tells no one, as the world generator does. */
    public BlockState generate(BlockPos at, BlockState state) {
        BlockState old = sectionAt(at).setBlockState(at.getX() & 15, at.getY() & 15, at.getZ() & 15, state);
        if (!old.getBlock().equals(state.getBlock())) {
            blockEntities.remove(at);
            if (state.hasBlockEntity()) {
                BlockPos fixed = at.offset(0, 0, 0);
                blockEntities.put(fixed, BlockEntity.loadStatic(fixed, state, new CompoundTag(), null));
                blockEntities.get(fixed).setLevel(level);
            }
        }
        return old;
    }

    public BlockState setBlockState(BlockPos at, BlockState state, int flags) {
        BlockEntity entity = blockEntities.get(at);
        BlockState old = generate(at, state);
        if (old.equals(state)) {
            return null;
        }
        if (entity != null
                && !old.getBlock().equals(state.getBlock())
                && (flags & Block.UPDATE_SKIP_BLOCK_ENTITY_SIDEEFFECTS) == 0) {
            entity.preRemoveSideEffects(at, old);
        }
        if (!old.getBlock().equals(state.getBlock()) && (flags & Block.UPDATE_NEIGHBORS) != 0) {
            old.affectNeighborsAfterRemoval((ServerLevel) level, at, false);
        }
        if ((flags & Block.UPDATE_SKIP_ON_PLACE) == 0) {
            state.onPlace(level, at, old, false);
        }
        // One of the placement callbacks that change the same cell again.
        if (state.getBlock().name.equals("minecraft:sponge")
                && level.getBlockState(at.offset(0, 1, 0)).liquid()) {
            level.setBlock(at, VanillaBlocks.parse("wet_sponge"), Block.UPDATE_ALL);
        }
        return old;
    }

    private LevelChunkSection sectionAt(BlockPos at) {
        return sections[(at.getY() - level.getMinY()) >> 4];
    }
}
