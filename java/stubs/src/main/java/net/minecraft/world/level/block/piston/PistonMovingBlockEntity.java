package net.minecraft.world.level.block.piston;

import net.minecraft.core.BlockPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;

public class PistonMovingBlockEntity {
    private final BlockState moved;

    public PistonMovingBlockEntity(BlockState moved) {
        this.moved = moved;
    }

    public static void tick(Level level, BlockPos pos, BlockState state, PistonMovingBlockEntity entity) {
        level.setBlock(pos, entity.moved, Block.UPDATE_ALL);
    }
}
