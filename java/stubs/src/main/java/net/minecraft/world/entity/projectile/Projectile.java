package net.minecraft.world.entity.projectile;

import net.minecraft.core.BlockPos;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.BlockHitResult;
import net.minecraft.world.phys.HitResult;
import net.minecraft.world.phys.Vec3;

public class Projectile extends Entity {
    public Entity owner;

    public Projectile(Level level, Vec3 position) {
        super(level, position);
    }

    public Entity getOwner() {
        return owner;
    }

    public void hit(BlockPos pos) {
        onHit(new BlockHitResult(pos));
    }

    protected void onHit(HitResult hit) {
        velocity = Vec3.ZERO;
    }
}
