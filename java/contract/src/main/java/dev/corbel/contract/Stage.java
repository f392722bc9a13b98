package dev.corbel.contract;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.protocol.Census;
import dev.corbel.protocol.Pos;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The steps that the contract's tests share. Time is counted in ticks, with the engine kept in step. */
record Stage(Driver game) {
    static final String AIR = "minecraft:air";
    static final String PLANKS = "minecraft:oak_planks";
    static final String BRICKS = "minecraft:stone_bricks";
    static final int FLOOR_Y = 64;
    /** The lowest block of the post. */
    static final Pos FOOT = new Pos(8, FLOOR_Y + 1, 8);
    /** The far end of the arm on top of the post. */
    static final Pos TIP = new Pos(10, FLOOR_Y + 6, 8);

    /** The post's six blocks and the arm's two. */
    static final int GALLOWS_BLOCKS = 8;

    private static final int MAX_TICKS = 2000;
    private static final int FLOOR_FROM = -8;
    private static final int FLOOR_TO = 23;

    /** As a command takes it. */
    static String words(Pos pos) {
        return pos.x() + " " + pos.y() + " " + pos.z();
    }

    /** Starts the server with the chunks of the floor and their neighbours. */
    void start() {
        game.start();
        for (int x = -2; x <= 2; x++) {
            for (int z = -2; z <= 2; z++) {
                game.loadChunk(x, z);
            }
        }
    }

    void layFloor() {
        for (int x = FLOOR_FROM; x <= FLOOR_TO; x++) {
            for (int z = FLOOR_FROM; z <= FLOOR_TO; z++) {
                game.set(new Pos(x, FLOOR_Y, z), "minecraft:bedrock");
            }
        }
        settle();
    }

    /** A post of planks with an arm, placed by the player. */
    void buildGallows() {
        for (int y = FOOT.y(); y <= TIP.y(); y++) {
            place(new Pos(FOOT.x(), y, FOOT.z()), PLANKS);
        }
        for (int x = FOOT.x() + 1; x <= TIP.x(); x++) {
            place(new Pos(x, TIP.y(), TIP.z()), PLANKS);
        }
    }

    void place(Pos pos, String state) {
        game.place(pos, state);
        settle();
    }

    void tick() {
        game.tick();
        game.corbel().probe().awaitEngine();
    }

    void tick(int count) {
        for (int i = 0; i < count; i++) {
            tick();
        }
    }

    void tickUntil(String what, BooleanSupplier condition) {
        for (int i = 0; !condition.getAsBoolean(); i++) {
            assertTrue(i < MAX_TICKS, "never saw " + what);
            tick();
        }
    }

    Census census() {
        assertTrue(game.corbel().probe().isRunning(), "physics is off");
        List<Census> answers = new ArrayList<>();
        game.corbel().probe().askCensus(answers::add);
        tickUntil("a census", () -> !answers.isEmpty());
        return answers.getFirst();
    }

    Census settle() {
        // A census is taken before its tick's events have had any effect, so one alone can be idle too early.
        int[] idleCount = {0};
        tickUntil("everything at rest", () -> {
            idleCount[0] = census().isIdle() && game.corbel().probe().isApplierIdle() ? idleCount[0] + 1 : 0;
            return idleCount[0] == 2;
        });
        return census();
    }

    /** Takes the gallows' foot away, and runs until the rest has been lifted out of the world. */
    void startCollapse() {
        game.dig(FOOT);
        tickUntil("the gallows in the air", () -> game.blockAt(TIP).equals(AIR));
    }

    /** The cells above the floor that hold this block. */
    List<Pos> find(String block) {
        List<Pos> found = new ArrayList<>();
        for (int y = FLOOR_Y + 1; y <= TIP.y() + 3; y++) {
            for (int x = FLOOR_FROM; x <= FLOOR_TO; x++) {
                for (int z = FLOOR_FROM; z <= FLOOR_TO; z++) {
                    Pos pos = new Pos(x, y, z);
                    if (game.blockAt(pos).equals(block)) {
                        found.add(pos);
                    }
                }
            }
        }
        return found;
    }

    /** How many there are, as blocks and as dropped items. */
    int count(String block) {
        return find(block).size() + game.droppedItems().getOrDefault(block, 0);
    }

    /** Runs a command as an operator, and returns the first answer that contains the text. */
    String command(String line, String expected) {
        return command(line, true, expected);
    }

    String command(String line, boolean isOperator, String expected) {
        int seen = game.chat().size();
        game.command(line, isOperator);
        tickUntil(
                "\"" + expected + "\" after /corbel " + line,
                () -> game.chat().stream().skip(seen).anyMatch(text -> text.contains(expected)));
        return game.chat().stream()
                .skip(seen)
                .filter(text -> text.contains(expected))
                .findFirst()
                .orElseThrow();
    }
}
