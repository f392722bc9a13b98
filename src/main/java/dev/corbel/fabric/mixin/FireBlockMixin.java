package dev.corbel.fabric.mixin;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.corbel.fabric.Causes;
import dev.corbel.protocol.Cause;
import net.minecraft.core.BlockPos;
import net.minecraft.util.RandomSource;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.FireBlock;
import org.spongepowered.asm.mixin.Mixin;

@Mixin(FireBlock.class)
@SuppressWarnings("unused")
abstract class FireBlockMixin {
    @WrapMethod(
            method =
                    "Lnet/minecraft/world/level/block/FireBlock;checkBurnOut("
                        + "Lnet/minecraft/world/level/Level;Lnet/minecraft/core/BlockPos;ILnet/minecraft/util/RandomSource;I)V")
    private void corbel$burn(
            Level level, BlockPos pos, int chance, RandomSource random, int age, Operation<Void> original) {
        Causes.during(Cause.FIRE, () -> original.call(level, pos, chance, random, age));
    }
}
