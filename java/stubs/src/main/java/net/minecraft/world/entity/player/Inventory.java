package net.minecraft.world.entity.player;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.world.item.ItemStack;

public class Inventory {
    public static final int SIZE = 36;

    public final List<ItemStack> stacks = new ArrayList<>();

    public int getContainerSize() {
        return stacks.size();
    }

    public ItemStack getItem(int slot) {
        return stacks.get(slot);
    }

    public boolean add(ItemStack stack) {
        if (stacks.size() == SIZE) {
            return false;
        }
        stacks.add(stack.copyWithCount(stack.getCount()));
        stack.shrink(stack.getCount());
        return true;
    }
}
