package net.minecraft.world.entity;

import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class Mob extends LivingEntity {
    public Mob(Level level, Vec3 position) {
        super(level, position);
    }
}
