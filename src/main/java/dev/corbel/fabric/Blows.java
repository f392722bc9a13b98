package dev.corbel.fabric;

import dev.corbel.fabric.world.Places;
import dev.corbel.host.WorldObserver;
import dev.corbel.protocol.Missile;
import dev.corbel.protocol.Pos;
import net.minecraft.world.entity.projectile.Projectile;
import net.minecraft.world.entity.projectile.arrow.AbstractArrow;
import net.minecraft.world.entity.projectile.arrow.ThrownTrident;
import net.minecraft.world.level.ServerExplosion;
import net.minecraft.world.phys.BlockHitResult;
import net.minecraft.world.phys.HitResult;
import net.minecraft.world.phys.Vec3;

/** Reports what strikes blocks, and may crack them without changing them. */
public final class Blows {
    private Blows() {}

    public static void exploded(ServerExplosion explosion) {
        WorldObserver observer = Changes.observerOf(explosion.level());
        // A wind charge is an explosion too, but one that only works doors and levers.
        if (observer != null && explosion.shouldAffectBlocklikeEntities()) {
            Vec3 at = explosion.center();
            Pos centre = new Pos((int) Math.floor(at.x), (int) Math.floor(at.y), (int) Math.floor(at.z));
            observer.exploded(centre, explosion.radius(), Culprit.of(explosion.getIndirectSourceEntity()));
        }
    }

    public static void struck(Projectile projectile, HitResult hit) {
        WorldObserver observer = Changes.observerOf(projectile.level());
        if (observer != null && hit instanceof BlockHitResult block && hit.getType() == HitResult.Type.BLOCK) {
            Missile kind = switch (projectile) {
                case ThrownTrident _ -> Missile.TRIDENT;
                case AbstractArrow _ -> Missile.ARROW;
                default -> Missile.SOFT;
            };
            Vec3 velocity = projectile.getKnownMovement();
            double blocksPerTick = Math.hypot(Math.hypot(velocity.x, velocity.y), velocity.z);
            observer.struck(
                    Places.fromGame(block.getBlockPos()), kind, blocksPerTick, Culprit.of(projectile.getOwner()));
        }
    }
}
