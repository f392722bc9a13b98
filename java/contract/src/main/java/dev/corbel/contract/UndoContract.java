package dev.corbel.contract;

import static dev.corbel.contract.Stage.AIR;
import static dev.corbel.contract.Stage.FOOT;
import static dev.corbel.contract.Stage.GALLOWS_BLOCKS;
import static dev.corbel.contract.Stage.PLANKS;
import static dev.corbel.contract.Stage.TIP;
import static dev.corbel.contract.Stage.words;
import static dev.corbel.world.Geometry.offset;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.bridge.Engine;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.Sender;
import dev.corbel.host.Text;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What an admin can put right on every host, also from afar, and what a player cannot pry into. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields before each test.
public abstract class UndoContract extends Contract<DamageDriver> {
    private static final String CHEST = "minecraft:chest";
    private static final String DIRT = "minecraft:dirt";
    private static final String LOG = "minecraft:oak_log";
    private static final String STONE = "minecraft:stone";
    private static final String TORCH = "minecraft:torch";
    private static final String DIAMOND = "minecraft:diamond";
    private static final String EMERALD = "minecraft:emerald";
    private static final Pos EAST = offset(FOOT, 1, 0, 0);
    private static final Pos WEST = offset(FOOT, -1, 0, 0);
    private static final Pos SOUTH = offset(FOOT, 0, 0, 1);

    @Test
    final void anUndoRefillsTheCraterRebuildsWhatTheBlastBrokeAndMendsItsCracks() {
        Pos torch = offset(EAST, 0, 1, 0);
        Pos built = offset(FOOT, 0, 0, -2);
        layGround();
        game.set(torch, TORCH);
        List.of(built, offset(FOOT, -4, 0, 0), offset(FOOT, 0, 0, -4)).forEach(pos -> stage.place(pos, STONE));
        List<Pos> cells = List.of(FOOT, EAST, WEST, SOUTH, torch, built);
        List<String> before = cells.stream().map(game::blockAt).toList();
        detonate();
        cells.forEach(pos -> assertEquals(AIR, game.blockAt(pos), pos.toString()));
        assertNotEquals(Map.of(), game.cracks());

        undo();
        assertEquals(before, cells.stream().map(game::blockAt).toList());
        assertEquals(Map.of(DIAMOND, 5, EMERALD, 3), game.storedAt(SOUTH));
        assertEquals(List.of(Map.of(), Map.of()), List.of(game.droppedItems(), game.cracks()));
        assertEquals(3, stage.census().builtBlocks());
    }

    @Test
    final void whatWasPickedUpFromACraterIsNotMadeAgain() {
        layGround();
        detonate();
        game.pickUp(LOG, 1);
        game.pickUp(DIRT, 1);
        game.pickUp(DIAMOND, 2);

        undo();
        assertEquals(
                List.of(0, 1), List.of(stage.find(LOG).size(), stage.find(DIRT).size()));
        assertEquals(Map.of(DIAMOND, 3, EMERALD, 3), game.storedAt(SOUTH));
        assertEquals(Map.of(), game.droppedItems());
    }

    @Test
    final void theBlastModelDecidesBuiltBlocksAndTheGameTheRest() {
        stage.place(EAST, PLANKS);
        game.set(WEST, PLANKS);
        game.detonate(FOOT);
        assertEquals(List.of(PLANKS, AIR), List.of(game.blockAt(EAST), game.blockAt(WEST)));
        assertEquals(1, stage.settle().removed());
        assertEquals(List.of(AIR, 2), List.of(game.blockAt(EAST), stage.count(PLANKS)));

        stage.place(EAST, PLANKS);
        stage.command("pause", "paused");
        stage.settle();
        game.detonate(FOOT);
        assertEquals(AIR, game.blockAt(EAST));
    }

    @Test
    final void blocksThatWereInTheAirAtAFaultGoBackAsBuiltOnes() {
        stage.buildGallows();
        stage.startCollapse();
        stage.tickUntil("a picture", () -> game.pictureCount() > 0);
        game.save();
        stage.tick();
        game.corbel().probe().injectPanic(Engine.PanicSite.ENGINE);
        stage.tickUntil("physics off", () -> !game.corbel().probe().isRunning());
        stage.command("reload", "started again");
        assertEquals(GALLOWS_BLOCKS - 1, stage.settle().builtBlocks());
        assertEquals(PLANKS, game.blockAt(TIP));
    }

    @Test
    final void aRemoteConsoleGetsEachCommandsWholeAnswerAsOneReply() {
        stage.buildGallows();
        String tip = words(TIP);
        Map.of(
                        "status",
                        "Physics is on",
                        "inspect " + tip,
                        "of its limit",
                        "predict " + words(FOOT),
                        "before impacts",
                        "preview " + words(offset(TIP, 1, 0, 0)) + " oak_planks",
                        "It would hold",
                        "grade " + tip,
                        "Grade",
                        "reinforce " + tip,
                        "times as strong",
                        "repair " + tip,
                        "not damaged",
                        "zone list",
                        "zone",
                        "reload",
                        "corbel.json",
                        "nonsense",
                        "no command")
                .forEach(this::assertReply);
        game.dig(FOOT);
        stage.settle();
        assertReply("why " + tip, "set off by");
        assertReply("undo 1", "confirm");
        assertReply("confirm", "blocks back");
        assertReply("stop", "Stopped");
    }

    @Test
    final void aPlayerCannotLookIntoRockOrAcrossTheWorld() {
        Pos ore = offset(FOOT, 0, 1, 0);
        for (int i = 0; i < 27; i++) {
            game.set(offset(ore, i % 3 - 1, i / 9 - 1, i / 3 % 3 - 1), i == 13 ? LOG : STONE);
        }
        stage.command("inspect " + words(ore), false, "buried");
        stage.command("inspect " + words(ore), true, "is natural");
        stage.command("inspect " + words(offset(ore, 0, 1, 0)), false, "is natural");
        stage.command("why 500 64 500", false, "within 64 blocks");
        stage.command("why 500 64 500", true, "Nothing has fallen");
    }

    /** Natural blocks, all in the crater. */
    private void layGround() {
        List.of(FOOT, EAST).forEach(pos -> game.set(pos, DIRT));
        game.set(WEST, LOG);
        game.set(SOUTH, CHEST);
        game.stock(SOUTH, DIAMOND, 5);
        game.stock(SOUTH, EMERALD, 3);
        stage.settle();
    }

    private void detonate() {
        game.detonate(FOOT);
        stage.settle();
    }

    private void undo() {
        stage.command("undo 1", "confirm");
        stage.command("confirm", " back");
        stage.settle();
    }

    private void assertReply(String line, String expected) {
        Remote remote = new Remote();
        game.corbel().execute(remote, line);
        stage.tickUntil("the reply to " + line, () -> !remote.replies.isEmpty());
        stage.tick(5);
        assertEquals(List.of(String.join("\n", remote.lines)), remote.replies, "one reply, after the last line");
        assertTrue(remote.replies.getFirst().contains(expected), line + " gave: " + remote.replies);
    }

    private static final class Remote implements Sender {
        private final List<String> lines = new ArrayList<>();
        private final List<String> replies = new ArrayList<>();

        @Override
        public boolean hasPermission(String node, boolean isForEveryone) {
            return true;
        }

        @Override
        public String worldId() {
            return "minecraft:overworld";
        }

        @Override
        public @Nullable Vec3 position() {
            return null;
        }

        @Override
        public @Nullable HostPlayer player() {
            return null;
        }

        @Override
        public void send(Text text) {
            lines.add(text.plain());
        }

        @Override
        public void answered() {
            replies.add(String.join("\n", lines));
        }
    }
}
