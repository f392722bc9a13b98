package net.minecraft.world.level.block.grower;

import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.util.RandomSource;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.ChunkGenerator;
import standin.VanillaBlocks;

public final class TreeGrower {
    public boolean growTree(
            ServerLevel level, ChunkGenerator generator, BlockPos pos, BlockState state, RandomSource random) {
        return level.setBlock(pos, VanillaBlocks.parse("oak_log"), Block.UPDATE_ALL);
    }
}
