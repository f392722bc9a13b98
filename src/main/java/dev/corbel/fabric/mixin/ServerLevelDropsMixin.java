package dev.corbel.fabric.mixin;

import dev.corbel.fabric.Guard;
import dev.corbel.fabric.check.Feature;
import dev.corbel.fabric.world.DroppedItems;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.Entity;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

/** Items come from loot tables, containers, and neighbours that lose their hold, but all of them pass here. */
@Mixin(ServerLevel.class)
@SuppressWarnings("unused")
abstract class ServerLevelDropsMixin {
    @Inject(
            method = "Lnet/minecraft/server/level/ServerLevel;addFreshEntity(Lnet/minecraft/world/entity/Entity;)Z",
            at = @At("RETURN"))
    private void corbel$noteDrop(Entity entity, CallbackInfoReturnable<Boolean> call) {
        if (Guard.isArmed() && Feature.DROPPED_ITEMS.isOn() && call.getReturnValueZ()) {
            Guard.run("noting a dropped item", () -> DroppedItems.added((ServerLevel) (Object) this, entity));
        }
    }
}
