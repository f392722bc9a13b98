package net.minecraft.world.level.block.entity;

import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.state.BlockState;

public class FurnaceBlockEntity extends BlockEntity {
    FurnaceBlockEntity(BlockPos pos) {
        super(pos);
    }

    @Override
    public void preRemoveSideEffects(BlockPos pos, BlockState state) {
        level.droppedExperience += items.getOrDefault("RecipesUsed", 0);
    }
}
