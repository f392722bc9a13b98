package dev.corbel.fabric.mixin;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.corbel.fabric.Causes;
import dev.corbel.protocol.Cause;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.piston.PistonBaseBlock;
import net.minecraft.world.level.block.state.BlockState;
import org.spongepowered.asm.mixin.Mixin;

@Mixin(PistonBaseBlock.class)
@SuppressWarnings("unused")
abstract class PistonBaseBlockMixin {
    @WrapMethod(
            method = "Lnet/minecraft/world/level/block/piston/PistonBaseBlock;triggerEvent("
                    + "Lnet/minecraft/world/level/block/state/BlockState;Lnet/minecraft/world/level/Level;"
                    + "Lnet/minecraft/core/BlockPos;II)Z")
    private boolean corbel$startMove(
            BlockState state, Level level, BlockPos pos, int kind, int facing, Operation<Boolean> original) {
        return Causes.during(Cause.PISTON, () -> original.call(state, level, pos, kind, facing));
    }
}
