package net.minecraft.world.entity.projectile.arrow;

import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class ThrownTrident extends AbstractArrow {
    public ThrownTrident(Level level, Vec3 position) {
        super(level, position);
    }
}
