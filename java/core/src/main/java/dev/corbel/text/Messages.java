package dev.corbel.text;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import dev.corbel.host.Text;
import dev.corbel.protocol.Pos;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Everything that Corbel says to people, from the language file. {@code {0}} is a message's first argument, and a key
 * that ends in {@code .one} is used when that is the number 1. An argument is never read as a template.
 */
public final class Messages {
    /** Clockwise from north. These are also what commands accept. */
    public static final List<String> COMPASS =
            List.of("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d)}");
    private static final int LINK_RGB = 0x55ffff;

    private final Map<String, String> templates;

    /** An argument that puts a command into the chat box when it is clicked. A position does so by itself. */
    public record Link(String label, String command) {
        /** To a whole line that follows {@code /corbel}. */
        public static Link to(String line) {
            return new Link("/corbel " + line, "/corbel " + line);
        }
    }

    private Messages(Map<String, String> templates) {
        this.templates = templates;
    }

    public static Messages load() {
        try (InputStream file = Objects.requireNonNull(Messages.class.getResourceAsStream("en_us.json"))) {
            String json = new String(file.readAllBytes(), StandardCharsets.UTF_8);
            return new Messages(new Gson().fromJson(json, new TypeToken<Map<String, String>>() {}));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public Text text(Tone tone, String key, Object... arguments) {
        boolean isOne = arguments.length > 0 && arguments[0] instanceof Number count && count.doubleValue() == 1;
        String template = templates.getOrDefault(key, key);
        if (isOne) {
            template = templates.getOrDefault(key + ".one", template);
        }
        List<Text.Span> spans = new ArrayList<>();
        Matcher placeholder = PLACEHOLDER.matcher(template);
        int end = 0;
        while (placeholder.find()) {
            spans.add(span(tone, template.substring(end, placeholder.start())));
            int index = Integer.parseInt(placeholder.group(1));
            spans.add(span(tone, index < arguments.length ? arguments[index] : placeholder.group()));
            end = placeholder.end();
        }
        spans.add(span(tone, template.substring(end)));
        spans.removeIf(span -> span.text().isEmpty());
        return new Text(List.copyOf(spans));
    }

    public String plain(String key, Object... arguments) {
        return text(Tone.PLAIN, key, arguments).plain();
    }

    /** The nearest of the eight directions to a bearing. */
    public String compass(double bearingDeg) {
        return plain("compass." + COMPASS.get(Math.floorMod(Math.round(bearingDeg / 45), COMPASS.size())));
    }

    private Text.Span span(Tone tone, Object argument) {
        return switch (argument) {
            case Pos pos -> {
                String place = pos.x() + " " + pos.y() + " " + pos.z();
                yield new Text.Span(place, LINK_RGB, "/tp @s " + place, plain("click.teleport"));
            }
            case Link link -> new Text.Span(link.label(), LINK_RGB, link.command(), plain("click.command"));
            case Long count -> span(tone, String.format(Locale.ROOT, "%,d", count));
            case Double amount -> span(tone, String.format(Locale.ROOT, "%.2f", amount));
            // Chat reads a section sign as a colour code, and a terminal obeys control characters.
            default -> new Text.Span(argument.toString().replaceAll("[\\p{Cc}§]", "?"), tone.rgb, null, null);
        };
    }
}
