package net.minecraft.world.entity.item;

import net.minecraft.core.BlockPos;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;

public class FallingBlockEntity extends Entity {
    private final BlockPos landing;
    private final BlockState state;

    public FallingBlockEntity(Level level, BlockPos landing, BlockState state) {
        super(level, landing.getCenter());
        this.landing = landing;
        this.state = state;
    }

    public void tick() {
        level().setBlock(landing, state, Block.UPDATE_ALL);
    }
}
