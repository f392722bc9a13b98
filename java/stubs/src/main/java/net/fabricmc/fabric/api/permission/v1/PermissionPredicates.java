package net.fabricmc.fabric.api.permission.v1;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.resources.Identifier;
import net.minecraft.server.permissions.PermissionLevel;

public final class PermissionPredicates {
    /** What a permission mod has been told, for everyone. */
    public static final Map<String, Boolean> GRANTS = new HashMap<>();

    private PermissionPredicates() {}

    public static <T extends CommandSourceStack> Predicate<T> require(Identifier permission, PermissionLevel level) {
        return source ->
                GRANTS.getOrDefault(permission.toString(), level == PermissionLevel.ALL || source.isOperator());
    }
}
