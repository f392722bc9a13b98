package dev.corbel.fabric.mixin;

import dev.corbel.fabric.Changes;
import dev.corbel.fabric.Guard;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.Unique;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

/** Every block change passes here, also those of editors that go around the level. */
@Mixin(LevelChunk.class)
@SuppressWarnings("unused")
abstract class LevelChunkMixin {
    @Unique
    private static final String SET_BLOCK_STATE = "Lnet/minecraft/world/level/chunk/LevelChunk;setBlockState("
            + "Lnet/minecraft/core/BlockPos;Lnet/minecraft/world/level/block/state/BlockState;I)"
            + "Lnet/minecraft/world/level/block/state/BlockState;";

    @Inject(method = SET_BLOCK_STATE, at = @At("HEAD"))
    private void corbel$beforeWrite(
            BlockPos pos, BlockState state, int flags, CallbackInfoReturnable<BlockState> call) {
        LevelChunk chunk = (LevelChunk) (Object) this;
        if (Guard.isArmed() && Changes.isWatched(chunk)) {
            Changes.beforeWrite(chunk, pos);
        }
    }

    @Inject(method = SET_BLOCK_STATE, at = @At("RETURN"))
    private void corbel$afterWrite(CallbackInfoReturnable<BlockState> call) {
        if (Guard.isArmed() && Changes.isUnsettled()) {
            Changes.settle();
        }
    }
}
