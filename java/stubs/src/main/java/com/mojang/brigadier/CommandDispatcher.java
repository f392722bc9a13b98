package com.mojang.brigadier;

import com.mojang.brigadier.builder.LiteralArgumentBuilder;
import com.mojang.brigadier.builder.RequiredArgumentBuilder;
import com.mojang.brigadier.context.CommandContext;
import com.mojang.brigadier.suggestion.SuggestionsBuilder;
import com.mojang.brigadier.tree.LiteralCommandNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Knows commands of one shape: a word, and then free text. */
@SuppressWarnings("unchecked")
public class CommandDispatcher<S> {
    private final Map<String, LiteralArgumentBuilder<S>> commands = new HashMap<>();

    public LiteralCommandNode<S> register(LiteralArgumentBuilder<S> command) {
        commands.put(command.literal, command);
        return new LiteralCommandNode<>();
    }

    public int execute(String input, S source) {
        String[] parts = input.split(" ", 2);
        LiteralArgumentBuilder<S> root = commands.get(parts[0]);
        if (parts.length == 1) {
            return root.command.run(new CommandContext<>(source, Map.of()));
        }
        RequiredArgumentBuilder<S, ?> rest = (RequiredArgumentBuilder<S, ?>) root.next;
        return rest.command.run(new CommandContext<>(source, Map.of(rest.name, parts[1])));
    }

    /** The whole lines that the input could become. */
    public List<String> complete(String input, S source) {
        int space = input.indexOf(' ');
        RequiredArgumentBuilder<S, ?> rest =
                (RequiredArgumentBuilder<S, ?>) commands.get(input.substring(0, space)).next;
        return rest.suggestions
                .getSuggestions(new CommandContext<>(source, Map.of()), new SuggestionsBuilder(input, space + 1))
                .join()
                .lines;
    }
}
