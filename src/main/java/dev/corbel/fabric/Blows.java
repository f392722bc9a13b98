package dev.corbel.fabric;

import dev.corbel.fabric.world.Places;
import dev.corbel.host.WorldObserver;
import dev.corbel.protocol.Missile;
import dev.corbel.world.Geometry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import net.minecraft.core.BlockPos;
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

    /** The core decides which of the crater's cells the game may break, and in what groups. */
    public static void explode(ServerExplosion explosion, List<BlockPos> crater, Consumer<List<BlockPos>> game) {
        WorldObserver observer = Changes.observerOf(explosion.level());
        // Wind charges and a mace's wind burst are explosions too, but ones that only work doors and levers.
        if (observer == null || !explosion.getBlockInteraction().shouldAffectBlocklikeEntities()) {
            game.accept(crater);
            return;
        }
        observer.explode(
                Geometry.cell(Places.fromGame(explosion.center())),
                explosion.radius(),
                Culprit.of(explosion.getIndirectSourceEntity()),
                crater.stream().map(Places::fromGame).toList(),
                // The game shuffles the list that it is given.
                cells -> game.accept(
                        cells.stream().map(Places::toGame).collect(Collectors.toCollection(ArrayList::new))));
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
