package net.minecraft.world.level.block.piston;

import net.minecraft.core.BlockPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;
import standin.VanillaBlocks;

public class PistonBaseBlock {
    /** Starts to push the block at this position east. */
    public boolean triggerEvent(BlockState state, Level level, BlockPos pos, int kind, int facing) {
        level.setBlock(pos.offset(1, 0, 0), VanillaBlocks.parse("moving_piston"), Block.UPDATE_ALL);
        return level.setBlock(pos, Block.stateById(0), Block.UPDATE_ALL);
    }
}
