package dev.corbel.fabric.command;

import dev.corbel.fabric.check.Feature;
import java.util.function.Predicate;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.server.level.ServerPlayer;

public final class Permissions {
    private Permissions() {}

    public static boolean allow(ServerPlayer player, String node, boolean isForEveryone) {
        return allow(player.createCommandSourceStack(), node, isForEveryone);
    }

    static boolean allow(CommandSourceStack source, String node, boolean isForEveryone) {
        if (Feature.PERMISSION_NODES.isOn()) {
            return PermissionNodes.allow(source, node, isForEveryone);
        }
        Predicate<CommandSourceStack> isOperator = Commands.hasPermission(Commands.LEVEL_GAMEMASTERS);
        return isForEveryone || isOperator.test(source);
    }
}
