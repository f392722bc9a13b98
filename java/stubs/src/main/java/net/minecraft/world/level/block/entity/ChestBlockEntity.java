package net.minecraft.world.level.block.entity;

import java.util.Map;
import net.minecraft.core.BlockPos;
import net.minecraft.resources.ResourceKey;
import net.minecraft.world.RandomizableContainer;
import net.minecraft.world.item.ItemStack;

public class ChestBlockEntity extends BlockEntity implements RandomizableContainer {
    public ResourceKey<?> lootTable;

    ChestBlockEntity(BlockPos pos) {
        super(pos);
    }

    @Override
    public Map<String, Integer> items() {
        return items;
    }

    @Override
    public ResourceKey<?> getLootTable() {
        return lootTable;
    }

    @Override
    public ItemStack getItem(int slot) {
        if (lootTable != null) {
            lootTable = null;
            items.put("minecraft:bread", 3);
        }
        return RandomizableContainer.super.getItem(slot);
    }
}
