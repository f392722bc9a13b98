package dev.corbel.command;

import dev.corbel.host.HostPlayer;
import dev.corbel.host.Sender;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import dev.corbel.text.Messages;
import dev.corbel.world.Geometry;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The kinds of argument that commands take. */
final class Parameters {
    static final int REACH_BLOCKS = 64;

    /** The block that a command is about, where it can be left out. */
    static final Parameter<Pos> TARGET = block("x y z").optional();

    // Opposite corners of a box.
    static final Parameter<Pos> FROM = block("x1 y1 z1");
    static final Parameter<Pos> TO = block("x2 y2 z2");

    static final Parameter<String> ZONE =
            name("name").completedBy((call, _) -> call.level().zoneNames());

    private static final Pattern NAME = Pattern.compile("[a-z0-9_-]{1,64}");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)");
    private static final List<String> RATINGS =
            IntStream.rangeClosed(0, 5).mapToObj(rating -> "EF" + rating).toList();

    /** A place on the map. */
    record Column(double x, double z) {}

    private Parameters() {}

    /** Three coordinates, each a number or relative with {@code ~}. It completes to the block that is looked at. */
    static Parameter<Pos> block(String label) {
        return new Parameter<>(
                label,
                3,
                false,
                (sender, words) -> Geometry.cell(new Vec3(
                        coordinate(sender, words.get(0), Vec3::x),
                        coordinate(sender, words.get(1), Vec3::y),
                        coordinate(sender, words.get(2), Vec3::z))),
                (call, index) -> suggestCoordinate(call.sender(), index));
    }

    static Parameter<Column> column(String label) {
        return new Parameter<>(
                label,
                2,
                false,
                (sender, words) -> new Column(
                        coordinate(sender, words.get(0), Vec3::x), coordinate(sender, words.get(1), Vec3::z)),
                (call, index) -> suggestCoordinate(call.sender(), 2 * index));
    }

    static Parameter<Integer> integer(String label, int min, int max, String... examples) {
        return word(label, List.of(examples), word -> {
            double value = NUMBER.matcher(word).matches() ? Double.parseDouble(word) : Double.NaN;
            if (value < min || value > max || value != Math.rint(value)) {
                throw new Refusal("argument.integer", word, label, min, max);
            }
            return (int) value;
        });
    }

    /** A compass bearing, from a direction's name or a number of degrees. */
    static Parameter<Double> heading(String label) {
        return word(label, Messages.COMPASS, word -> {
            int point = Messages.COMPASS.indexOf(word.toLowerCase(Locale.ROOT).replace("-", ""));
            if (point >= 0) {
                return 45.0 * point;
            }
            if (!NUMBER.matcher(word).matches() || Math.abs(Double.parseDouble(word)) > 360) {
                throw new Refusal("argument.heading", word);
            }
            return (Double.parseDouble(word) + 360) % 360;
        });
    }

    /** A tornado's strength: {@code EF3}, or just {@code 3}. */
    static Parameter<Integer> rating(String label) {
        return word(label, RATINGS, word -> {
            String name = word.toUpperCase(Locale.ROOT);
            int rating = RATINGS.indexOf(name.startsWith("EF") ? name : "EF" + name);
            if (rating < 0) {
                throw new Refusal("argument.rating", word);
            }
            return rating;
        });
    }

    static Parameter<String> text(String label, String... examples) {
        return word(label, List.of(examples), word -> word);
    }

    /** For a zone or a file, in lower case so that it means the same on every system. */
    static Parameter<String> name(String label) {
        return word(label, List.of(), word -> {
            String name = word.toLowerCase(Locale.ROOT);
            if (!NAME.matcher(name).matches()) {
                throw new Refusal("argument.name", word);
            }
            return name;
        });
    }

    static Parameter<String> choice(String... choices) {
        return word(
                String.join("|", choices),
                List.of(choices),
                word -> Stream.of(choices)
                        .filter(word::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new Refusal("argument.choice", word, String.join(", ", choices))));
    }

    static Parameter<Boolean> onOrOff() {
        Parameter<String> choice = choice("on", "off");
        return new Parameter<>(
                choice.label(),
                1,
                false,
                (sender, words) -> choice.parser().parse(sender, words).equals("on"),
                choice.suggester());
    }

    private interface WordParser<T> {
        T parse(String word) throws Refusal;
    }

    private static <T> Parameter<T> word(String label, List<String> suggestions, WordParser<T> parser) {
        return new Parameter<>(label, 1, false, (_, words) -> parser.parse(words.getFirst()), (_, _) -> suggestions);
    }

    private static double coordinate(Sender sender, String word, ToDoubleFunction<Vec3> axis) throws Refusal {
        boolean isRelative = word.startsWith("~");
        String number = word.equals("~") ? "0" : word.substring(isRelative ? 1 : 0);
        if (!NUMBER.matcher(number).matches()) {
            throw new Refusal("argument.coordinate", word);
        }
        double value = Double.parseDouble(number);
        if (isRelative) {
            Vec3 origin = sender.position();
            if (origin == null) {
                throw new Refusal("argument.relative", word);
            }
            value += axis.applyAsDouble(origin);
        }
        if (Math.abs(value) > Geometry.WORLD_RADIUS) {
            throw new Refusal("argument.outside", word);
        }
        return value;
    }

    private static List<String> suggestCoordinate(Sender sender, int axis) {
        HostPlayer player = sender.player();
        Pos seen = player == null ? null : player.lookedAtBlock(REACH_BLOCKS);
        if (seen == null) {
            return sender.position() == null ? List.of() : List.of("~");
        }
        return List.of(List.of(seen.x(), seen.y(), seen.z()).get(axis).toString(), "~");
    }
}
