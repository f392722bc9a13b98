package dev.corbel.fabric.mixin;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.corbel.fabric.Causes;
import dev.corbel.fabric.check.Hidden;
import dev.corbel.protocol.Cause;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerPlayerGameMode;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.Unique;

@Mixin(ServerPlayerGameMode.class)
@SuppressWarnings("unused")
abstract class ServerPlayerGameModeMixin {
    // A shadow would do, but one that has gone stale fails the whole class.
    @Unique
    private static final String PLAYER =
            "Lnet/minecraft/server/level/ServerPlayerGameMode;player:Lnet/minecraft/server/level/ServerPlayer;";

    @WrapMethod(
            method = "Lnet/minecraft/server/level/ServerPlayerGameMode;destroyBlock(Lnet/minecraft/core/BlockPos;)Z")
    private boolean corbel$break(BlockPos pos, Operation<Boolean> original) {
        return Causes.during(Cause.BREAK, () -> Hidden.use(PLAYER, this), () -> original.call(pos));
    }
}
