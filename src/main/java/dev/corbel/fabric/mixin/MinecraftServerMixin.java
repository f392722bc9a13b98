package dev.corbel.fabric.mixin;

import dev.corbel.fabric.Guard;
import dev.corbel.fabric.Wiring;
import net.minecraft.server.MinecraftServer;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** An empty server pauses and raises no tick event, yet its console still takes commands. */
@Mixin(MinecraftServer.class)
@SuppressWarnings("unused")
abstract class MinecraftServerMixin {
    @Inject(
            method = "Lnet/minecraft/server/MinecraftServer;tickServer(Ljava/util/function/BooleanSupplier;)V",
            at = @At("RETURN"))
    private void corbel$afterLoop(CallbackInfo call) {
        if (Guard.isArmed()) {
            Wiring.afterServerLoop();
        }
    }
}
