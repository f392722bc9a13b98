package dev.corbel.fabric.world;

import dev.corbel.fabric.check.Feature;
import dev.corbel.host.Actor;
import dev.corbel.host.HostEntity;
import dev.corbel.protocol.EntityKind;
import dev.corbel.protocol.Vec3;
import java.util.List;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.LivingEntity;
import net.minecraft.world.entity.Mob;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.entity.monster.Enemy;
import net.minecraft.world.entity.npc.Npc;
import net.minecraft.world.entity.vehicle.VehicleEntity;
import org.jspecify.annotations.Nullable;

record FabricEntity(Entity entity, ServerLevel level, Protection protection) implements HostEntity {
    static List<HostEntity> within(ServerLevel level, Protection protection, Vec3 min, Vec3 max) {

        return level.getEntitiesOfClass(Entity.class, Places.toGame(min, max)).stream()
                .filter(found ->
                        found instanceof LivingEntity || found instanceof VehicleEntity || found instanceof ItemEntity)
                // Holograms are armour stands with no size.
                .filter(found -> !found.isSpectator() && found.getBbWidth() > 0)
                .<HostEntity>map(found -> new FabricEntity(found, level, protection))
                .toList();
    }

    @Override
    public int id() {
        return entity.getId();
    }

    @Override
    public EntityKind kind() {
        return switch (entity) {
            case ServerPlayer _ -> EntityKind.PLAYER;
            case Npc _ -> EntityKind.VILLAGER;
            case Enemy _ -> EntityKind.MONSTER;
            case Mob _ -> EntityKind.ANIMAL;
            case ItemEntity _ -> EntityKind.ITEM;
            default -> EntityKind.OTHER;
        };
    }

    @Override
    public Vec3 position() {
        return Places.fromGame(entity.position());
    }

    @Override
    public Vec3 velocity() {
        return Places.fromGame(entity.getKnownMovement());
    }

    @Override
    public float height() {
        return entity.getBbHeight();
    }

    @Override
    public float width() {
        return entity.getBbWidth();
    }

    @Override
    public boolean isFlying() {
        return entity instanceof ServerPlayer player && player.getAbilities().flying;
    }

    @Override
    public boolean mayBeHarmedBy(@Nullable Actor actor) {
        return protection.allowsHarm(entity, actor);
    }

    @Override
    public void hurt(float halfHearts) {
        if (entity instanceof LivingEntity && isStillHere()) {
            entity.hurtServer(level, level.damageSources().fallingBlock(null), halfHearts);
        }
    }

    @Override
    public void push(Vec3 change) {
        if (Feature.PUSHES.isOn() && isStillHere()) {
            Pushes.push(entity, change);
        }
    }

    private boolean isStillHere() {
        return entity.isAlive() && level.equals(entity.level());
    }
}
