package net.minecraft.world.damagesource;

import net.minecraft.world.entity.Entity;

public class DamageSources {
    public DamageSource fallingBlock(Entity entity) {
        return new DamageSource();
    }
}
