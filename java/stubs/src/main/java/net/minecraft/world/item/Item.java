package net.minecraft.world.item;

import net.minecraft.world.level.ItemLike;

public class Item implements ItemLike {
    public final String name;

    public Item(String name) {
        this.name = name;
    }

    @Override
    public Item asItem() {
        return this;
    }
}
