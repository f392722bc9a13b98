package net.minecraft.world;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;

public interface Container {
    Map<String, Integer> items();

    default int getContainerSize() {
        return 27;
    }

    /** The stack itself, as in the game: shrinking it changes the container. */
    default ItemStack getItem(int slot) {
        List<ItemStack> slots = new ArrayList<>();
        items().forEach((name, count) -> {
            int full = new ItemStack(new Item(name)).getMaxStackSize();
            for (int left = count; left > 0; left -= full) {
                slots.add(new ItemStack(new Item(name), Math.min(left, full)));
                slots.getLast().onShrink =
                        taken -> items().computeIfPresent(name, (_, held) -> held <= taken ? null : held - taken);
            }
        });
        return slot < slots.size() ? slots.get(slot) : new ItemStack(new Item("minecraft:air"), 0);
    }
}
