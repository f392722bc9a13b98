package net.minecraft.world.level.block.entity;

import net.minecraft.core.BlockPos;
import net.minecraft.world.Containers;
import net.minecraft.world.level.block.state.BlockState;

/** It is no container, yet it spills its food. */
public class CampfireBlockEntity extends BlockEntity {
    CampfireBlockEntity(BlockPos pos) {
        super(pos);
    }

    @Override
    public void preRemoveSideEffects(BlockPos pos, BlockState state) {
        Containers.dropContents(level, pos, () -> items);
    }
}
