package net.minecraft.world.item;

import net.minecraft.core.component.DataComponentMap;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.level.ItemLike;

public final class ItemStack {
    public final int count;
    public CompoundTag data = new CompoundTag();
    private final Item item;

    public ItemStack(ItemLike item) {
        this(item, 1);
    }

    public ItemStack(ItemLike item, int count) {
        this.item = item.asItem();
        this.count = count;
    }

    public Item getItem() {
        return item;
    }

    public void applyComponents(DataComponentMap components) {
        data = components.data();
    }
}
