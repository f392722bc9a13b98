package net.minecraft.world.entity.item;

import net.minecraft.world.entity.Entity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class ItemEntity extends Entity {
    private ItemStack stack;

    public ItemEntity(Level level, Vec3 position, ItemStack stack) {
        super(level, position);
        this.stack = stack;
    }

    public ItemStack getItem() {
        return stack;
    }

    public void setItem(ItemStack stack) {
        this.stack = stack;
    }
}
