package dev.corbel.fabric.mixin;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.corbel.fabric.Blows;
import dev.corbel.fabric.Causes;
import dev.corbel.fabric.Guard;
import dev.corbel.fabric.check.Feature;
import dev.corbel.protocol.Cause;
import java.util.List;
import java.util.function.Consumer;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.ServerExplosion;
import org.spongepowered.asm.mixin.Mixin;

/** Other mods change how an explosion picks its blocks, but all of them break those here. */
@Mixin(ServerExplosion.class)
@SuppressWarnings("unused")
abstract class ServerExplosionMixin {
    @WrapMethod(method = "Lnet/minecraft/world/level/ServerExplosion;interactWithBlocks(Ljava/util/List;)V")
    private void corbel$explode(List<BlockPos> blocks, Operation<Void> original) {
        ServerExplosion explosion = (ServerExplosion) (Object) this;
        Consumer<List<BlockPos>> game = cells ->
                Causes.during(Cause.EXPLOSION, () -> explosion.getIndirectSourceEntity(), () -> original.call(cells));
        if (Guard.isArmed() && Feature.BLOWS.isOn()) {
            Blows.explode(explosion, blocks, game);
        } else {
            game.accept(blocks);
        }
    }
}
