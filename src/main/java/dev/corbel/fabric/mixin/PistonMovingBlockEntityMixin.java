package dev.corbel.fabric.mixin;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.corbel.fabric.Causes;
import dev.corbel.protocol.Cause;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.piston.PistonMovingBlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import org.spongepowered.asm.mixin.Mixin;

/** A move that is cut short ends inside the piston's own event, which is hooked already. */
@Mixin(PistonMovingBlockEntity.class)
@SuppressWarnings("unused")
abstract class PistonMovingBlockEntityMixin {
    @WrapMethod(
            method = "Lnet/minecraft/world/level/block/piston/PistonMovingBlockEntity;tick("
                    + "Lnet/minecraft/world/level/Level;Lnet/minecraft/core/BlockPos;"
                    + "Lnet/minecraft/world/level/block/state/BlockState;"
                    + "Lnet/minecraft/world/level/block/piston/PistonMovingBlockEntity;)V")
    private static void corbel$endMove(
            Level level, BlockPos pos, BlockState state, PistonMovingBlockEntity moving, Operation<Void> original) {
        Causes.during(Cause.PISTON, () -> original.call(level, pos, state, moving));
    }
}
