package com.mojang.brigadier.suggestion;

import java.util.concurrent.CompletableFuture;

public class SuggestionsBuilder {
    private final String input;
    private final int start;
    private final Suggestions result = new Suggestions();

    public SuggestionsBuilder(String input, int start) {
        this.input = input;
        this.start = start;
    }

    public String getRemaining() {
        return input.substring(start);
    }

    public int getStart() {
        return start;
    }

    public SuggestionsBuilder createOffset(int start) {
        return new SuggestionsBuilder(input, start);
    }

    public SuggestionsBuilder suggest(String text) {
        result.lines.add(input.substring(0, start) + text);
        return this;
    }

    public CompletableFuture<Suggestions> buildFuture() {
        return CompletableFuture.completedFuture(result);
    }
}
