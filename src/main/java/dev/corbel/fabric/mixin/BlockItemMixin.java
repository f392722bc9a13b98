package dev.corbel.fabric.mixin;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.corbel.fabric.Causes;
import dev.corbel.protocol.Cause;
import net.minecraft.world.InteractionResult;
import net.minecraft.world.item.BlockItem;
import net.minecraft.world.item.context.BlockPlaceContext;
import org.spongepowered.asm.mixin.Mixin;

@Mixin(BlockItem.class)
@SuppressWarnings("unused")
abstract class BlockItemMixin {
    @WrapMethod(
            method = "Lnet/minecraft/world/item/BlockItem;place("
                    + "Lnet/minecraft/world/item/context/BlockPlaceContext;)Lnet/minecraft/world/InteractionResult;")
    private InteractionResult corbel$place(BlockPlaceContext context, Operation<InteractionResult> original) {
        return Causes.during(Cause.PLACE, () -> context.getPlayer(), () -> original.call(context));
    }
}
