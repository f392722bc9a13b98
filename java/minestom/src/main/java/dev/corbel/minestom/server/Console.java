package dev.corbel.minestom.server;

import com.google.gson.Gson;
import dev.corbel.bridge.Engine;
import dev.corbel.minestom.adapter.Containers;
import dev.corbel.minestom.adapter.MinestomWorld;
import dev.corbel.minestom.adapter.Points;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.block.Block;

/**
 * The embedded server's console, by which tests and benchmarks drive it. Each line is answered by one that starts with
 * {@code = } and holds JSON, or with {@code ! } and a complaint; what Corbel says starts with {@code > }. Commands that
 * are joined by {@code ;} run with no tick between them, and the last one's answer is given. A box is two corners.
 */
final class Console {
    private static final Gson GSON = new Gson();

    private final Game game;
    private final MinestomWorld world;
    private final Script script;
    private final PrintStream out;
    private final List<long[]> tickNanos = new ArrayList<>();
    private final Map<String, Function<Words, Object>> commands = new TreeMap<>();
    private boolean hasStopped;

    Console(Game game, PrintStream out) {
        this.game = game;
        this.world = game.world();
        this.script = new Script(world);
        this.out = out;
        addEdits();
        addQuestions();
        addPlayers();
        addServer();
    }

    boolean hasStopped() {
        return hasStopped;
    }

    void run(String line) {
        try {
            Object answer = true;
            for (String part : line.split(";", -1)) {
                Words words = new Words(part.replaceFirst("^\\s*/", ""));
                Function<Words, Object> command = commands.get(words.next());
                if (command == null) {
                    throw new IllegalArgumentException("the commands are " + String.join(", ", commands.keySet()));
                }
                answer = command.apply(words);
            }
            out.println("= " + GSON.toJson(answer));
        } catch (RuntimeException error) {
            out.println("! "
                    + Objects.requireNonNullElse(error.getMessage(), error.toString())
                            .replace('\n', ' '));
        }
    }

    private void addEdits() {
        action("fill", words -> script.fill(words.box(), words.block()));
        action("build", words -> script.build(words.box(), words.block()));
        action("dig", words -> script.dig(words.box()));
        action("burn", words -> script.burn(words.box()));
        action("blast", words -> script.blast(words.pos(), words.integer()));
        action("tnt", words -> script.tnt(words.pos()));
        action("shoot", words -> script.shoot(words.pos()));
        action("golems", words -> script.golems(words.box()));
        action("stock", words -> script.stock(words.pos(), words.stack()));
        action("claim", words -> world.claim(words.box()));
        action("load", words -> game.load(words.box()));
        action("unload", words -> game.unload(words.box()));
    }

    private void addQuestions() {
        commands.put("blocks", words -> {
            List<List<Object>> found = new ArrayList<>();
            words.box().forEach(pos -> {
                Block block = world.blockAt(pos);
                if (!block.isAir()) {
                    found.add(List.of(pos.x(), pos.y(), pos.z(), block.key().value()));
                }
            });
            return found;
        });
        commands.put("block", words -> {
            Block block = world.blockAt(words.pos());
            return Map.of(
                    "state", block.state(),
                    "data", block.nbtOrEmpty().toString(),
                    "items", Containers.tally(Containers.contents(block).stream()));
        });
        commands.put("surface", words -> game.surfaceY(words.integer(), words.integer()));
        commands.put("middle", _ -> game.terrain().middle());
        commands.put("items", _ -> game.droppedItems());
        commands.put("census", _ -> game.census());
        commands.put("memory", _ -> Footprint.take());
        action(
                "sweep",
                _ -> game.world().instance().getEntities().stream()
                        .filter(ItemEntity.class::isInstance)
                        .forEach(Entity::remove));
        commands.put(
                "world",
                _ -> Map.of(
                        "ticks", game.tickCount(),
                        "ms", System.nanoTime() / 1_000_000,
                        "changes", world.changeCount(),
                        "chunks", world.instance().getChunks().size(),
                        "pictures", game.corbel().probe().pictureCount()));
    }

    private void addPlayers() {
        action("tp", words -> {
            Player player = words.player();
            Point feet = Points.of(words.pos()).add(0.5, 0, 0.5);
            var _ = player.teleport(player.getPosition().withCoord(feet));
        });
        action("gamemode", words -> words.player().setGameMode(words.choice(GameMode.class)));
        action("give", words -> words.player().setItemInMainHand(words.stack()));
        action("heal", words -> words.player().heal());
        action("deop", words -> words.player().setPermissionLevel(0));
        action("tell", words -> words.player().sendMessage(words.rest()));
    }

    private void addServer() {
        commands.put(
                "corbel",
                words -> game.corbel()
                        .execute(new ConsoleSender(world.id(), text -> out.println("> " + text)), words.rest()));
        commands.put("settle", words -> game.settle(words.integer()));
        action("sprint", words -> IntStream.range(0, words.integer()).forEach(_ -> game.sprint()));
        action("wait", words -> IntStream.range(0, words.integer()).forEach(_ -> game.tickOnTime()));
        commands.put("watch", words -> game.watch(words.integer()));
        action("airborne", words -> game.sprintUntilAirborne(words.integer()));
        action("panic", words -> game.corbel().probe().injectPanic(words.choice(Engine.PanicSite.class)));
        action("save", _ -> game.save());
        // The nanoseconds that Corbel has taken of each tick since the last call, by the clock and on the processor.
        commands.put("times", _ -> {
            game.listen((wall, cpu) -> tickNanos.add(new long[] {wall, cpu}));
            List<long[]> taken = List.copyOf(tickNanos);
            tickNanos.clear();
            return taken;
        });
        commands.put("stop", _ -> {
            hasStopped = true;
            return game.stop();
        });
    }

    private void action(String name, Consumer<Words> action) {
        commands.put(name, words -> {
            action.accept(words);
            return true;
        });
    }
}
