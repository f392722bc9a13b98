package dev.corbel.minestom.adapter;

import dev.corbel.host.Actor;
import dev.corbel.host.HostEntity;
import dev.corbel.protocol.EntityKind;
import dev.corbel.protocol.Vec3;
import net.minestom.server.ServerFlag;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.DamageType;
import org.jspecify.annotations.Nullable;

/** The embedded server has no mobs of its own, so an entity is a player, an item, or whatever else a test has added. */
record MinestomEntity(Entity entity, MinestomWorld world) implements HostEntity {
    static boolean isExposed(Entity entity, Vec3 min, Vec3 max) {
        Point from = entity.getPosition().add(entity.getBoundingBox().relativeStart());
        Point to = entity.getPosition().add(entity.getBoundingBox().relativeEnd());
        return !(entity instanceof Player player && player.getGameMode() == GameMode.SPECTATOR)
                && from.x() < max.x()
                && to.x() > min.x()
                && from.y() < max.y()
                && to.y() > min.y()
                && from.z() < max.z()
                && to.z() > min.z();
    }

    @Override
    public int id() {
        return entity.getEntityId();
    }

    @Override
    public EntityKind kind() {
        return entity instanceof Player
                ? EntityKind.PLAYER
                : entity instanceof ItemEntity ? EntityKind.ITEM : EntityKind.OTHER;
    }

    @Override
    public Vec3 position() {
        return Points.vector(entity.getPosition());
    }

    /** Minestom simulates a player's velocity from the pushes that they are sent, and counts it in blocks a second. */
    @Override
    public Vec3 velocity() {
        return Points.vector(entity.getVelocity().div(ServerFlag.SERVER_TICKS_PER_SECOND));
    }

    @Override
    public float height() {
        return (float) entity.getBoundingBox().height();
    }

    @Override
    public float width() {
        return (float) entity.getBoundingBox().width();
    }

    @Override
    public boolean isFlying() {
        return entity instanceof Player player && player.isFlying();
    }

    @Override
    public boolean mayBeHarmedBy(@Nullable Actor actor) {
        return world.mayChange(Points.cell(entity.getPosition()), actor);
    }

    @Override
    public void hurt(float halfHearts) {
        if (entity instanceof LivingEntity living) {
            living.damage(DamageType.FALLING_BLOCK, halfHearts);
        }
    }

    @Override
    public void push(Vec3 change) {
        if (!entity.isRemoved()) {
            entity.setVelocity(entity.getVelocity().add(Points.of(change).mul(ServerFlag.SERVER_TICKS_PER_SECOND)));
        }
    }
}
