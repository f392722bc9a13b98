package dev.corbel.host;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One line for a player or the console. Nothing in a span's text is markup. */
public record Text(List<Span> spans) {
    /**
     * A run of text.
     *
     * @param suggestion a command that a click puts into the chat box
     */
    public record Span(
            String text,
            int rgb,
            @Nullable String suggestion,
            @Nullable String hover) {}

    public String plain() {
        return spans.stream().map(Span::text).collect(Collectors.joining());
    }
}
