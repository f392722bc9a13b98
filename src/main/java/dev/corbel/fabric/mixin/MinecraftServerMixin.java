package dev.corbel.fabric.mixin;

import dev.corbel.fabric.Guard;
import dev.corbel.fabric.Wiring;
import net.minecraft.server.MinecraftServer;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/**
 * A paused server raises no tick event, yet it saves, and its console takes commands. Single player's does not even
 * reach this class's {@code tickServer}, so the hook is on that method's caller.
 */
@Mixin(MinecraftServer.class)
@SuppressWarnings("unused")
abstract class MinecraftServerMixin {
    @Inject(method = "Lnet/minecraft/server/MinecraftServer;processPacketsAndTick(Z)V", at = @At("RETURN"))
    private void corbel$afterLoop(CallbackInfo call) {
        if (Guard.isArmed()) {
            Wiring.afterServerLoop();
        }
    }
}
