package dev.corbel.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonParser;
import dev.corbel.fake.FakePlayer;
import dev.corbel.host.Text;
import dev.corbel.protocol.Obstacle;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import dev.corbel.selftest.SelfTest;
import dev.corbel.session.Supervisor;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class CommandsTest {
    private static final Path SOURCES = Path.of(System.getProperty("corbel.root"), "java/core/src/main");

    private final Messages messages = Messages.load();
    private final Supervisor supervisor = new Supervisor(null, messages);
    private final Dispatcher dispatcher = new Dispatcher(supervisor, new SelfTest(supervisor, messages), messages);
    private final FakePlayer player = new FakePlayer();

    private void assertRefused(String line, String reason) {
        player.chat.clear();
        assertFalse(dispatcher.execute(player, line), line);
        assertTrue(player.said().contains(reason), line + " gave: " + player.said());
    }

    @Test
    void aBadLineIsRefusedWithTheWordAtFault() {
        assertRefused("statsu", "no command \"statsu\"");
        assertRefused("tornado sumon", "\"sumon\" is none of these");
        assertRefused("status now", "\"now\" is one word too many");
        assertRefused("adopt 1 2 3 4 5", "<x2 y2 z2> is missing");
        assertRefused("adopt 1 2 3 4 NaN 6", "\"NaN\" is not a coordinate");
        assertRefused("adopt 1 2 3 4 5 99999999999", "outside the world");
        assertRefused("tornado summon EF6", "\"EF6\" is not a rating");
        assertRefused("tornado summon 3 0 0 up", "\"up\" is not a heading");
        assertRefused("tornado summon 3 0 0 east -1", "from 1 to 3600");
        assertRefused("tornado stop 1.5", "whole number");
        assertRefused("x".repeat(5000), "at most");
        assertRefused("§k{0}\u001b", "\"?k{0}?\"");
    }

    @Test
    void argumentsReadAsPeopleTypeThem() throws Refusal {
        player.at = new Vec3(-0.5, 64, 10.9);
        assertEquals(new Pos(-1, 62, -7), Parameters.block("").parser().parse(player, List.of("~", "~-2", "-6.5")));
        assertEquals(315, Parameters.heading("").parser().parse(player, List.of("North-West")));
        assertEquals(270, Parameters.heading("").parser().parse(player, List.of("-90")));
        assertEquals(4, Parameters.rating("").parser().parse(player, List.of("ef4")));
        assertTrue(dispatcher.execute(player, "  HELP   Tornado "));
    }

    @Test
    void completionFollowsTheSyntaxAndThePermissions() {
        assertEquals(
                List.of("EF0", "EF1", "EF2", "EF3", "EF4", "EF5"), dispatcher.complete(player, "tornado summon e"));
        assertEquals(List.of("33", "~"), dispatcher.complete(player, "tornado summon EF1 11 "));
        assertEquals(List.of("-22"), dispatcher.complete(player, "adopt 1 2 3 11 -"));
        assertEquals(List.of(), dispatcher.complete(player, "status "));
        player.denied.add("corbel.command.tornado.stop");
        assertEquals(List.of("steer"), dispatcher.complete(player, "tornado st"));
        assertRefused("tornado stop", "corbel.command.tornado.stop");
    }

    @Test
    void aPositionInAMessageCanBeClicked() {
        Text text = messages.text(Tone.BAD, "refused.unloaded", new Pos(1, -2, 3));
        assertEquals(
                List.of("/tp @s 1 -2 3"),
                text.spans().stream()
                        .map(Text.Span::suggestion)
                        .filter(Objects::nonNull)
                        .toList());
    }

    @Test
    void theLanguageFileHasEveryMessageThatTheCodeUsesAndNoOther() throws IOException {
        Set<String> keys = new TreeSet<>();
        JsonParser.parseString(Files.readString(SOURCES.resolve("resources/dev/corbel/text/en_us.json")))
                .getAsJsonObject()
                .keySet()
                .forEach(key -> keys.add(key.replaceFirst("\\.one$", "")));

        Set<String> used = new TreeSet<>();
        Dispatcher.COMMANDS.forEach(
                command -> used.add("help." + command.syntax().key()));
        Messages.COMPASS.forEach(point -> used.add("compass." + point));
        Stream.of(Obstacle.values())
                .forEach(obstacle -> used.add("obstacle." + obstacle.name().toLowerCase(Locale.ROOT)));
        Pattern key = Pattern.compile("\"([a-z]+(\\.[a-z_]+)+)\"");
        for (String folder : List.of("command", "selftest", "show", "text")) {
            try (Stream<Path> files =
                    Files.list(SOURCES.resolve("java/dev/corbel").resolve(folder))) {
                for (Path file : files.toList()) {
                    key.matcher(Files.readString(file)).results().forEach(match -> used.add(match.group(1)));
                }
            }
        }
        used.removeIf(name -> name.endsWith(".json"));
        assertEquals(keys, used);
    }

    @Test
    void theManualListsEveryCommand() throws IOException {
        StringBuilder table = new StringBuilder("| Command | For | Does |\n|---|---|---|\n");
        for (Command command : Dispatcher.COMMANDS) {
            Command.Syntax syntax = command.syntax();
            String usage = syntax.usage().replace("|", "\\|");
            String help = messages.plain("help." + syntax.key());
            table.append("| `%s` | %s | %s |\n".formatted(usage, syntax.isForEveryone() ? "all" : "", help));
        }
        Path page = Path.of(System.getProperty("corbel.root"), "docs/admin.md");
        String text = Files.readString(page);
        String current = text.replaceFirst(
                "(?s)(?<=help\\. -->\n).*(?=<!-- End)", Matcher.quoteReplacement("\n" + table + "\n"));
        if (System.getenv("CORBEL_UPDATE") != null) {
            Files.writeString(page, current);
        }
        assertTrue(current.contains(table), "docs/admin.md has lost its markers");
        assertEquals(current, Files.readString(page), "run this test with CORBEL_UPDATE=1");
    }
}
