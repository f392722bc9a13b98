package dev.corbel.minestom.server;

import dev.corbel.host.Sender;
import dev.corbel.minestom.adapter.Box;
import dev.corbel.minestom.adapter.MinestomWorld;
import dev.corbel.protocol.Census;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Geometry;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import net.minestom.server.instance.block.Block;

/** Three scenes, played through the real bridge as fast as the machine goes. */
final class Demo {
    private static final int REACH_BLOCKS = 80;
    private static final int MAX_TICKS = 6000;
    private static final int HUT_COUNT = 3;

    private final Game game;
    private final MinestomWorld world;
    private final Script script;
    private final Pos middle;
    private final PrintStream out;
    private final List<Long> tickNanos = new ArrayList<>();

    Demo(Game game, Pos middle, PrintStream out) {
        this.game = game;
        this.world = game.world();
        this.script = new Script(world);
        this.middle = middle;
        this.out = out;
    }

    /** False if a scene could not be played, or brought nothing down. */
    boolean play() {
        game.load(box(middle, -REACH_BLOCKS, 0, -REACH_BLOCKS, REACH_BLOCKS, 0, REACH_BLOCKS));
        game.listen((wall, _) -> tickNanos.add(wall));
        boolean hasSucceeded = true;
        for (BooleanSupplier scene : List.<BooleanSupplier>of(this::pillar, this::mine, this::tornado)) {
            try {
                hasSucceeded &= scene.getAsBoolean();
            } catch (IllegalStateException error) {
                out.println("   This scene could not be played: " + error.getMessage() + ".");
                hasSucceeded = false;
            }
        }
        game.listen((_, _) -> {});
        return hasSucceeded;
    }

    private boolean pillar() {
        out.println("\n1. A pillar is knocked out");
        Pos foot = clearing(12, -14, 4, 4);
        for (int y = 0; y < 9; y++) {
            build(box(foot, 0, y, 0, 0, y, 0), Block.STONE_BRICKS);
        }
        build(box(foot, 0, 9, 0, 0, 9, 0), Block.OAK_PLANKS);
        for (int ring = 1; ring <= 3; ring++) {
            build(box(foot, -ring, 9, -ring, ring, 9, ring), Block.OAK_PLANKS);
        }
        out.println("   A player builds a deck of 7 x 7 planks on a pillar at " + words(foot)
                + ", and breaks the pillar's foot.");
        return watch(box(foot, -3, 3, -3, 3, 9, 3), () -> script.dig(box(foot, 0, 0, 0, 0, 1, 0)));
    }

    private boolean mine() {
        out.println("\n2. A mine is dug too wide");
        int ground = groundY(middle.x() - 16, middle.z() - 16);
        Pos floor = new Pos(middle.x() - 16, Math.max(world.minY() + 6, ground - 30), middle.z() - 16);
        // A saved world may have a cave here, so the scene brings its own rock.
        script.fill(box(floor, -14, -2, -14, 13, 12, 13), Block.STONE);
        out.println("   A player digs a room of 20 x 20 at " + words(floor) + ", ring by ring, and leaves no props.");
        return watch(box(floor, -10, 4, -10, 9, 12, 9), () -> {
            for (int ring = 1; ring <= 10; ring++) {
                script.dig(box(floor, -ring, 0, -ring, ring - 1, 3, ring - 1));
                game.sprint();
            }
        });
    }

    private boolean tornado() {
        out.println("\n3. A tornado passes over houses");
        Pos street = clearing(0, 22, 6 * HUT_COUNT, 6);
        for (int i = 0; i < HUT_COUNT; i++) {
            hut(
                    Geometry.offset(street, 11 * (i - HUT_COUNT / 2), 0, 0),
                    i == HUT_COUNT - 1 ? Block.STONE_BRICKS : Block.OAK_PLANKS);
        }
        // The wind is strongest to the right of the track.
        String summon = "tornado summon EF3 " + (street.x() - 45) + " " + (street.z() - 9) + " east 40";
        out.println(
                "   Two houses of planks and one of stone bricks stand at " + words(street) + ". /corbel " + summon);
        Sender console = new ConsoleSender(world.id(), text -> out.println("   " + text));
        return watch(
                box(street, -6 * HUT_COUNT, 0, -6, 6 * HUT_COUNT, 9, 6),
                () -> game.corbel().execute(console, summon));
    }

    private void hut(Pos floor, Block walls) {
        script.fill(box(floor, -3, 0, -3, 3, 3, 3), walls);
        for (int step = 0; step <= 3; step++) {
            script.fill(box(floor, -3, 4 + step, step - 3, 3, 4 + step, 3 - step), Block.SPRUCE_PLANKS);
        }
        script.fill(box(floor, -2, 0, -2, 2, 3, 2), Block.AIR);
        script.fill(box(floor, 0, 0, -3, 0, 1, -3), Block.AIR);
        script.fill(box(floor, -1, 1, 3, 1, 2, 3), Block.GLASS);
    }

    /** Runs an event to its end, and tells what has gone from the box. */
    private boolean watch(Box box, Runnable event) {
        Census before = game.settle(MAX_TICKS);
        Map<Pos, Block> standing = new HashMap<>();
        box.forEach(pos -> standing.put(pos, world.blockAt(pos)));
        tickNanos.clear();
        long start = System.nanoTime();
        event.run();
        Census after = game.settle(MAX_TICKS);
        double seconds = (System.nanoTime() - start) / 1e9;

        Map<String, Integer> gone = new TreeMap<>();
        standing.forEach((pos, block) -> {
            if (!block.isAir() && !world.blockAt(pos).compare(block)) {
                gone.merge(block.key().value().replace('_', ' '), 1, Integer::sum);
            }
        });
        long fallen = after.removed() - before.removed();
        out.printf(
                Locale.ROOT,
                "   %,d blocks came down: %,d landed, %,d dropped as items, %,d were destroyed.%n",
                fallen,
                after.landed() - before.landed(),
                after.dropped() - before.dropped(),
                after.destroyed() - before.destroyed());
        out.println("   Gone from where they stood: "
                + (gone.isEmpty()
                        ? "nothing"
                        : gone.entrySet().stream()
                                .map(entry -> entry.getValue() + " " + entry.getKey())
                                .collect(Collectors.joining(", ")))
                + ".");
        out.printf(
                Locale.ROOT,
                "   At rest after %.1f s of game time, played in %.2f s. Corbel took %.2f ms a tick of the server"
                        + " thread.%n",
                tickNanos.size() / 20.0,
                seconds,
                tickNanos.stream().mapToLong(Long::longValue).average().orElse(0) / 1e6);
        return fallen > 0;
    }

    /** Levels a patch of the terrain, and returns the cell above its middle. */
    private Pos clearing(int east, int south, int halfWidth, int halfDepth) {
        int x = middle.x() + east;
        int z = middle.z() + south;
        Pos above = new Pos(x, Math.clamp(groundY(x, z) + 1L, world.minY() + 4, world.maxY() - 32), z);
        box(above, -halfWidth, -4, -halfDepth, halfWidth, -1, halfDepth).forEach(pos -> {
            if (!world.blockAt(pos).isSolid()) {
                script.fill(new Box(pos, pos), Block.STONE);
            }
        });
        script.fill(box(above, -halfWidth, 0, -halfDepth, halfWidth, 31, halfDepth), Block.AIR);
        game.settle(MAX_TICKS);
        return above;
    }

    /** Under any trees. */
    private int groundY(int x, int z) {
        int y = game.surfaceY(x, z);
        while (y > world.minY() && isGrowth(world.blockAt(new Pos(x, y, z)))) {
            y--;
        }
        return y;
    }

    private static boolean isGrowth(Block block) {
        return (!block.isSolid() && !block.isLiquid()) || block.name().matches(".*(_leaves|_log|mushroom.*)");
    }

    /** Places only what is missing. */
    private void build(Box box, Block block) {
        box.forEach(pos -> {
            if (world.blockAt(pos).isAir()) {
                script.build(new Box(pos, pos), block);
            }
        });
        game.settle(MAX_TICKS);
    }

    private static Box box(Pos origin, int x1, int y1, int z1, int x2, int y2, int z2) {
        return new Box(Geometry.offset(origin, x1, y1, z1), Geometry.offset(origin, x2, y2, z2));
    }

    private static String words(Pos pos) {
        return pos.x() + " " + pos.y() + " " + pos.z();
    }
}
