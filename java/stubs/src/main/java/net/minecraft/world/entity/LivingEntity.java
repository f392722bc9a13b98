package net.minecraft.world.entity;

import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class LivingEntity extends Entity {
    public ItemStack held = new ItemStack(new Item("minecraft:air"));

    public LivingEntity(Level level, Vec3 position) {
        super(level, position);
    }

    public ItemStack getMainHandItem() {
        return held;
    }
}
