package dev.corbel.fabric.mixin;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.corbel.fabric.Causes;
import dev.corbel.protocol.Cause;
import net.minecraft.world.entity.item.FallingBlockEntity;
import org.spongepowered.asm.mixin.Mixin;

@Mixin(FallingBlockEntity.class)
@SuppressWarnings("unused")
abstract class FallingBlockEntityMixin {
    @WrapMethod(method = "Lnet/minecraft/world/entity/item/FallingBlockEntity;tick()V")
    private void corbel$land(Operation<Void> original) {
        Causes.during(Cause.LANDING, () -> original.call());
    }
}
