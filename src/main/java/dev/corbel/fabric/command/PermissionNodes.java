package dev.corbel.fabric.command;

import java.util.function.Predicate;
import net.fabricmc.fabric.api.permission.v1.PermissionPredicates;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.resources.Identifier;
import net.minecraft.server.permissions.PermissionLevel;

/** Fabric's permission API, which is still experimental. LuckPerms reads {@code corbel:a.b} as {@code corbel.a.b}. */
final class PermissionNodes {
    private PermissionNodes() {}

    static boolean allow(CommandSourceStack source, String node, boolean isForEveryone) {
        Predicate<CommandSourceStack> test = PermissionPredicates.require(
                Identifier.parse(node.replaceFirst("\\.", ":")),
                isForEveryone ? PermissionLevel.ALL : PermissionLevel.GAMEMASTERS);
        return test.test(source);
    }
}
