package com.mojang.brigadier.context;

import java.util.Map;

public class CommandContext<S> {
    public final Map<String, String> arguments;
    private final S source;

    public CommandContext(S source, Map<String, String> arguments) {
        this.source = source;
        this.arguments = arguments;
    }

    public S getSource() {
        return source;
    }
}
