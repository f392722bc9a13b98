package net.minecraft.world.item;

import java.util.function.IntConsumer;
import net.minecraft.core.component.DataComponentMap;
import net.minecraft.core.component.DataComponentPatch;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.level.ItemLike;

public final class ItemStack {
    public CompoundTag data = new CompoundTag();
    /** Tells the container that this is a slot of. */
    public IntConsumer onShrink = _ -> {};

    private final Item item;
    private int count;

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

    public int getCount() {
        return count;
    }

    public void shrink(int amount) {
        count -= amount;
        onShrink.accept(amount);
    }

    public ItemStack copyWithCount(int count) {
        ItemStack copy = new ItemStack(item, count);
        copy.data = data;
        return copy;
    }

    public DataComponentPatch getComponentsPatch() {
        return new DataComponentPatch(data);
    }

    public void applyComponents(DataComponentMap components) {
        data.items.putAll(components.data().items);
    }

    public int getMaxStackSize() {
        return item.name.endsWith("_pearl") ? 16 : 64;
    }
}
