package dev.corbel.fabric.mixin;

import com.llamalad7.mixinextras.injector.wrapmethod.WrapMethod;
import com.llamalad7.mixinextras.injector.wrapoperation.Operation;
import dev.corbel.fabric.command.RconReply;
import net.minecraft.server.dedicated.DedicatedServer;
import org.spongepowered.asm.mixin.Mixin;

@Mixin(DedicatedServer.class)
@SuppressWarnings("unused")
abstract class DedicatedServerMixin {
    @WrapMethod(
            method = "Lnet/minecraft/server/dedicated/DedicatedServer;runCommand(Ljava/lang/String;)Ljava/lang/String;")
    private String corbel$answerRcon(String command, Operation<String> original) {
        return RconReply.around(command, () -> original.call(command));
    }
}
