package net.minecraft.world.level;

import net.minecraft.world.item.Item;

public interface ItemLike {
    Item asItem();
}
