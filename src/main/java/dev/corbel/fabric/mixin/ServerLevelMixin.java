package dev.corbel.fabric.mixin;

import dev.corbel.fabric.Changes;
import dev.corbel.fabric.Guard;
import dev.corbel.fabric.check.Feature;
import dev.corbel.protocol.Cause;
import net.minecraft.core.Holder;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.gameevent.GameEvent;
import net.minecraft.world.phys.Vec3;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Mobs, and tools that take many blocks at once, tell sculk sensors who they are after the change. */
@Mixin(ServerLevel.class)
@SuppressWarnings("unused")
abstract class ServerLevelMixin {
    @Inject(
            method = "Lnet/minecraft/server/level/ServerLevel;gameEvent(Lnet/minecraft/core/Holder;"
                    + "Lnet/minecraft/world/phys/Vec3;Lnet/minecraft/world/level/gameevent/GameEvent$Context;)V",
            at = @At("HEAD"))
    @SuppressWarnings("ReferenceEquality")
    private void corbel$attribute(Holder<GameEvent> event, Vec3 at, GameEvent.Context context, CallbackInfo call) {
        if (Guard.isArmed()
                && Feature.MOB_EDITS.isOn()
                && (event == GameEvent.BLOCK_PLACE || event == GameEvent.BLOCK_DESTROY)) {
            Entity source = context.sourceEntity();
            if (source != null) {
                Cause cause = event == GameEvent.BLOCK_PLACE ? Cause.PLACE : Cause.BREAK;
                Guard.run(
                        "naming a change's cause",
                        () -> Changes.attribute((ServerLevel) (Object) this, cause, at, source));
            }
        }
    }
}
