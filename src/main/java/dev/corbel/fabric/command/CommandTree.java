package dev.corbel.fabric.command;

import com.mojang.brigadier.CommandDispatcher;
import com.mojang.brigadier.arguments.StringArgumentType;
import com.mojang.brigadier.builder.LiteralArgumentBuilder;
import com.mojang.brigadier.builder.RequiredArgumentBuilder;
import com.mojang.brigadier.suggestion.SuggestionsBuilder;
import dev.corbel.fabric.FabricServer;
import dev.corbel.fabric.Guard;
import dev.corbel.fabric.Wiring;
import net.fabricmc.fabric.api.command.v2.CommandRegistrationCallback;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.network.chat.Component;

/** Gives the game {@code /corbel} with one free-text argument. The core parses it, and checks each permission. */
public final class CommandTree {
    private static final String ARGUMENT = "command";

    private CommandTree() {}

    public static void connect() {
        CommandRegistrationCallback.EVENT.register(
                (dispatcher, _, _) -> Guard.run("adding its command", () -> add(dispatcher)));
    }

    private static void add(CommandDispatcher<CommandSourceStack> dispatcher) {
        dispatcher.register(LiteralArgumentBuilder.<CommandSourceStack>literal("corbel")
                .executes(context -> execute(context.getSource(), ""))
                .then(RequiredArgumentBuilder.<CommandSourceStack, String>argument(
                                ARGUMENT, StringArgumentType.greedyString())
                        .suggests((context, builder) ->
                                complete(context.getSource(), builder).buildFuture())
                        .executes(context ->
                                execute(context.getSource(), StringArgumentType.getString(context, ARGUMENT)))));
    }

    private static int execute(CommandSourceStack source, String line) {
        FabricServer host = Wiring.running();
        if (host == null) {
            source.sendFailure(Component.literal("Corbel is not running. The server's log says why."));
            return 0;
        }
        boolean isRcon = source.getPlayer() == null && source.getTextName().equals("Rcon");
        RconReply rcon = isRcon ? RconReply.claim("corbel " + line) : null;
        return host.core().execute(new FabricSender(source, host.outbox(), rcon), line) ? 1 : 0;
    }

    private static SuggestionsBuilder complete(CommandSourceStack source, SuggestionsBuilder builder) {
        String line = builder.getRemaining();
        SuggestionsBuilder lastWord = builder.createOffset(builder.getStart() + line.lastIndexOf(' ') + 1);
        FabricServer host = Wiring.running();
        // Some consoles complete on a thread of their own.
        if (host != null && host.isOnServerThread()) {
            Guard.run(
                    "completing a command",
                    () -> host.core()
                            .complete(new FabricSender(source, host.outbox(), null), line)
                            .forEach(lastWord::suggest));
        }
        return lastWord;
    }
}
