package net.minecraft.server.permissions;

import net.minecraft.commands.CommandSourceStack;

public interface PermissionCheck {
    boolean check(CommandSourceStack source);
}
