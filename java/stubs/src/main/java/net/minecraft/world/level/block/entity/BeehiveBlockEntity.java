package net.minecraft.world.level.block.entity;

import net.minecraft.core.BlockPos;

public class BeehiveBlockEntity extends BlockEntity {
    BeehiveBlockEntity(BlockPos pos) {
        super(pos);
    }
}
