package dev.corbel.fabric.mixin;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.corbel.fabric.Causes;
import dev.corbel.protocol.Cause;
import java.util.function.Consumer;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import org.spongepowered.asm.mixin.Mixin;

/** Chat, the console, command blocks and functions all run their commands through this method. */
@Mixin(Commands.class)
@SuppressWarnings("unused")
abstract class CommandsMixin {
    @WrapMethod(
            method = "Lnet/minecraft/commands/Commands;executeCommandInContext("
                    + "Lnet/minecraft/commands/CommandSourceStack;Ljava/util/function/Consumer;)V")
    private static void corbel$runCommand(CommandSourceStack source, Consumer<?> queue, Operation<Void> original) {
        Causes.during(Cause.COMMAND, () -> source.getPlayer(), () -> original.call(source, queue));
    }
}
