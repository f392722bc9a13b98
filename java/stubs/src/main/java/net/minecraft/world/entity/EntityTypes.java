package net.minecraft.world.entity;

import net.minecraft.world.entity.item.FallingBlockEntity;

public class EntityTypes {
    public static final EntityType<Display.BlockDisplay> BLOCK_DISPLAY = new EntityType<>();
    public static final EntityType<FallingBlockEntity> FALLING_BLOCK = new EntityType<>();
}
