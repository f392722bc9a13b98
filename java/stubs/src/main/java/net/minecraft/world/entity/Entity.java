package net.minecraft.world.entity;

import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.damagesource.DamageSource;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.BlockHitResult;
import net.minecraft.world.phys.HitResult;
import net.minecraft.world.phys.Vec3;

/** Stays where it is put, and remembers what is done to it. */
public class Entity {
    private static int count;

    public Vec3 position;
    public Vec3 velocity = Vec3.ZERO;
    public LivingEntity rider;
    public float width = 0.6f;
    public float height = 1.8f;
    public float damage;
    public boolean isSpectator;
    public BlockPos lookedAt;
    private final int id = ++count;
    private final Level level;

    public Entity(Level level, Vec3 position) {
        this.level = level;
        this.position = position;
    }

    public int getId() {
        return id;
    }

    public Level level() {
        return level;
    }

    public Vec3 position() {
        return position;
    }

    public float getYRot() {
        return 0;
    }

    public float getBbWidth() {
        return width;
    }

    public float getBbHeight() {
        return height;
    }

    public Vec3 getKnownMovement() {
        return velocity;
    }

    public LivingEntity getControllingPassenger() {
        return rider;
    }

    public boolean onGround() {
        return true;
    }

    public boolean isAlive() {
        return level.entities.contains(this);
    }

    public boolean isSpectator() {
        return isSpectator;
    }

    public void push(double x, double y, double z) {
        velocity = new Vec3(velocity.x + x, velocity.y + y, velocity.z + z);
    }

    public boolean hurtServer(ServerLevel level, DamageSource source, float amount) {
        damage += amount;
        return true;
    }

    public HitResult pick(double reach, float partialTick, boolean withLiquids) {
        return new BlockHitResult(lookedAt);
    }

    public void discard() {
        level.entities.remove(this);
    }
}
