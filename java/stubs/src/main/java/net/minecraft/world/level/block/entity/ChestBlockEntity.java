package net.minecraft.world.level.block.entity;

import java.util.Map;
import net.minecraft.core.BlockPos;
import net.minecraft.world.Container;

public class ChestBlockEntity extends BlockEntity implements Container {
    ChestBlockEntity(BlockPos pos) {
        super(pos);
    }

    @Override
    public Map<String, Integer> items() {
        return items;
    }
}
