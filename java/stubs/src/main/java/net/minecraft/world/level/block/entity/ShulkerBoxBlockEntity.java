package net.minecraft.world.level.block.entity;

import java.util.Map;
import net.minecraft.core.BlockPos;
import net.minecraft.world.Container;
import net.minecraft.world.level.block.state.BlockState;

public class ShulkerBoxBlockEntity extends BlockEntity implements Container {
    ShulkerBoxBlockEntity(BlockPos pos) {
        super(pos);
    }

    @Override
    public Map<String, Integer> items() {
        return items;
    }

    @Override
    public void preRemoveSideEffects(BlockPos pos, BlockState state) {}
}
