package net.minecraft.commands;

import com.mojang.brigadier.CommandDispatcher;
import java.util.function.Consumer;
import net.fabricmc.fabric.api.command.v2.CommandRegistrationCallback;
import net.minecraft.server.permissions.PermissionCheck;
import net.minecraft.server.permissions.PermissionProviderCheck;

public class Commands {
    public static final PermissionCheck LEVEL_GAMEMASTERS = CommandSourceStack::isOperator;

    public enum CommandSelection {
        DEDICATED
    }

    public final CommandDispatcher<CommandSourceStack> dispatcher = new CommandDispatcher<>();

    public Commands() {
        CommandRegistrationCallback.EVENT.listeners.forEach(
                each -> each.register(dispatcher, null, CommandSelection.DEDICATED));
    }

    public static <T extends CommandSourceStack> PermissionProviderCheck<T> hasPermission(PermissionCheck check) {
        return new PermissionProviderCheck<>(check);
    }

    public static void executeCommandInContext(CommandSourceStack source, Consumer<CommandSourceStack> command) {
        command.accept(source);
    }
}
