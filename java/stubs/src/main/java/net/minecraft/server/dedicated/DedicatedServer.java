package net.minecraft.server.dedicated;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.network.chat.Component;
import net.minecraft.server.MinecraftServer;

public class DedicatedServer extends MinecraftServer {
    public int spawnProtection;

    public int spawnProtectionRadius() {
        return spawnProtection;
    }

    /** As a plain server, so that its caller's class loads where this one is absent. */
    public static MinecraftServer create() {
        return new DedicatedServer();
    }

    /** For RCON, whose reply is whatever has been said by the time that the command returns. */
    public String runCommand(String command) {
        CommandSourceStack source = createCommandSourceStack();
        source.textName = "Rcon";
        source.output = new CopyOnWriteArrayList<>();
        CompletableFuture.runAsync(
                        () -> Commands.executeCommandInContext(
                                source, _ -> commands.dispatcher.execute(command, source)),
                        isSameThread() ? Runnable::run : tasks::add)
                .join();
        return source.output.stream().map(Component::getString).collect(Collectors.joining());
    }
}
