package net.minecraft.world.entity.projectile.arrow;

import net.minecraft.world.entity.projectile.Projectile;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class AbstractArrow extends Projectile {
    public AbstractArrow(Level level, Vec3 position) {
        super(level, position);
    }
}
