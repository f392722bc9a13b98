package dev.corbel.fabric.mixin;

import dev.corbel.fabric.Blows;
import dev.corbel.fabric.Guard;
import dev.corbel.fabric.check.Feature;
import net.minecraft.world.entity.projectile.Projectile;
import net.minecraft.world.phys.HitResult;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** At the start of this method, the projectile still has its speed. */
@Mixin(Projectile.class)
@SuppressWarnings("unused")
abstract class ProjectileMixin {
    @Inject(
            method = "Lnet/minecraft/world/entity/projectile/Projectile;onHit(Lnet/minecraft/world/phys/HitResult;)V",
            at = @At("HEAD"))
    private void corbel$strike(HitResult hit, CallbackInfo call) {
        if (Guard.isArmed() && Feature.BLOWS.isOn()) {
            Guard.run("noting a hit", () -> Blows.struck((Projectile) (Object) this, hit));
        }
    }
}
