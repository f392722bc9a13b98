package dev.corbel.minestom.adapter;

import dev.corbel.Corbel;
import dev.corbel.host.Sender;
import dev.corbel.host.Text;
import dev.corbel.protocol.Vec3;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.CommandContext;
import net.minestom.server.command.builder.CommandExecutor;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.command.builder.suggestion.SuggestionEntry;
import net.minestom.server.entity.Player;

/** {@code /corbel} for players. The core parses and completes the rest of the line. */
public final class CorbelCommand {
    private static final String NAME = "corbel";

    private CorbelCommand() {}

    private record PlayerSender(MinestomPlayer player) implements Sender {
        @Override
        public boolean hasPermission(String node, boolean isForEveryone) {
            return player.hasPermission(node, isForEveryone);
        }

        @Override
        public String worldId() {
            return player.player().getInstance().getDimensionName();
        }

        @Override
        public Vec3 position() {
            return player.position();
        }

        @Override
        public void send(Text text) {
            player.sendChat(text);
        }
    }

    public static Command of(Corbel corbel) {
        Command command = new Command(NAME);
        CommandExecutor executor = (sender, context) -> {
            if (sender instanceof Player player) {
                // Minestom runs a command on the thread that read it.
                MinecraftServer.getSchedulerManager()
                        .scheduleNextTick(
                                () -> corbel.execute(new PlayerSender(new MinestomPlayer(player)), rest(context)));
            }
        };
        command.setDefaultExecutor(executor);
        command.addSyntax(
                executor, ArgumentType.StringArray("command").setSuggestionCallback((sender, context, suggestion) -> {
                    if (sender instanceof Player player) {
                        String line = rest(context);
                        int lastWord = line.lastIndexOf(' ') + 1;
                        suggestion.setStart(("/" + NAME + " ").length() + lastWord);
                        suggestion.setLength(line.length() - lastWord);
                        corbel.complete(new PlayerSender(new MinestomPlayer(player)), line)
                                .forEach(word -> suggestion.addEntry(new SuggestionEntry(word)));
                    }
                }));
        return command;
    }

    /** Minestom marks an empty last word with a null character. */
    private static String rest(CommandContext context) {
        String input = context.getInput().replace("\0", "");
        return input.substring(Math.min(input.length(), NAME.length() + 1));
    }
}
