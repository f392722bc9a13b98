package dev.corbel.contract;

import static dev.corbel.contract.Stage.AIR;
import static dev.corbel.contract.Stage.BRICKS;
import static dev.corbel.contract.Stage.FLOOR_Y;
import static dev.corbel.contract.Stage.FOOT;
import static dev.corbel.contract.Stage.GALLOWS_BLOCKS;
import static dev.corbel.contract.Stage.PLANKS;
import static dev.corbel.contract.Stage.TIP;
import static dev.corbel.world.Geometry.offset;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.bridge.Engine;
import dev.corbel.protocol.Census;
import dev.corbel.protocol.Pos;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What must hold on every host, through the real bridge and the real engine. A host's tests extend it. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields before each test.
public abstract class AdapterContract extends Contract<Driver> {
    @Test
    final void theFirstStartWritesTheConfigAndNoLaterOneTouchesIt() throws IOException {
        assertTrue(Files.readString(config()).contains("serverThreadMs"));
        assertTrue(Files.readString(folder.resolve("config/corbel.schema.json")).contains("$schema"));
        stage.command("status", "Physics is on");

        String edited = "{\"enabled\": false}";
        Files.writeString(config(), edited);
        restart();
        stage.command("status", "switched off in the config");
        assertEquals(edited, Files.readString(config()));
    }

    @Test
    final void aRefusedConfigLeavesTheLastGoodSettingsAndAtStartLeavesPhysicsOff() throws IOException {
        stage.buildGallows();
        String broken = "{\"enabeld\": false}";
        Files.writeString(config(), broken);
        stage.command("reload", "enabeld");
        stage.command("status", "Physics is on");

        restart();
        stage.command("status", "the config was refused");
        game.dig(FOOT);
        stage.tick(100);
        assertEquals(PLANKS, game.blockAt(TIP));
        assertEquals(broken, Files.readString(config()));

        Files.writeString(config(), "{}");
        stage.command("reload", "Physics is on");
    }

    @Test
    final void whatAPlayerPlacesIsBuiltAndWhatACommandSetsIsNot() {
        stage.buildGallows();
        game.set(offset(FOOT, 5, 0, 5), BRICKS);
        Census census = stage.settle();
        assertEquals(GALLOWS_BLOCKS, census.builtBlocks());
        assertEquals(0, census.removed());
    }

    @Test
    final void aBlockThatWouldOverloadPopsOffWithItsReason() {
        stage.buildGallows();
        for (int y = FOOT.y(); y <= FOOT.y() + 1; y++) {
            stage.place(new Pos(-6, y, -6), BRICKS);
        }
        int placedCount = 2;
        for (int x = -5; x < 20 && game.actionBar().isEmpty(); x++, placedCount++) {
            stage.place(new Pos(x, FOOT.y() + 1, -6), BRICKS);
        }
        assertTrue(game.actionBar().getFirst().contains("stone bricks"), game.actionBar()::toString);
        assertEquals(Map.of(BRICKS, 1), game.droppedItems());
        assertEquals(placedCount - 1, stage.find(BRICKS).size());
    }

    @Test
    final void breakingASupportBringsDownWhatItCarried() {
        assertFallsAfter(game::dig);
    }

    @Test
    final void burningASupportBringsDownWhatItCarried() {
        assertFallsAfter(game::burn);
    }

    @Test
    final void blastingASupportBringsDownWhatItCarried() {
        assertFallsAfter(game::explode);
    }

    @Test
    final void aFallIsDrawnAndLeavesNoPictureBehind() {
        stage.buildGallows();
        stage.startCollapse();
        stage.tickUntil("a picture", () -> game.pictureCount() > 0);
        stage.settle();
        assertEquals(0, game.pictureCount());
    }

    @Test
    final void whatAChestHoldsExistsOnceAfterItsFall() {
        stage.buildGallows();
        Pos chest = offset(TIP, 0, 1, 0);
        stage.place(chest, "minecraft:chest");
        game.stock(chest, "minecraft:diamond", 17);
        game.dig(FOOT);
        stage.settle();

        assertEquals(AIR, game.blockAt(chest));
        assertEquals(1, stage.count("minecraft:chest"));
        int storedCount = stage.find("minecraft:chest").stream()
                .mapToInt(pos -> game.storedAt(pos).getOrDefault("minecraft:diamond", 0))
                .sum();
        assertEquals(17, storedCount + game.droppedItems().getOrDefault("minecraft:diamond", 0));
    }

    @Test
    final void aClaimedBlockIsNeverTaken() {
        stage.buildGallows();
        game.claim(TIP);
        game.dig(FOOT);
        assertTrue(stage.settle().removed() > 0);
        assertEquals(PLANKS, game.blockAt(TIP));
    }

    @Test
    final void aBridgeIntoAnUnloadedChunkNeitherFallsNorLoadsIt() {
        for (int x = 19; x <= 22; x++) {
            for (int z = -1; z <= 1; z++) {
                game.loadChunk(x, z);
            }
        }
        int border = 21 * 16;
        Pos nearPier = new Pos(border - 3, FLOOR_Y + 1, 8);
        for (Pos pier : List.of(nearPier, offset(nearPier, 5, 0, 0))) {
            game.set(offset(pier, 0, -1, 0), "minecraft:bedrock");
            stage.place(pier, PLANKS);
        }
        for (int x = 0; x <= 5; x++) {
            stage.place(offset(nearPier, x, 1, 0), PLANKS);
        }
        game.unloadChunk(21, 0);
        int loadedCount = game.loadedChunkCount();
        stage.tick(2);
        game.dig(nearPier);
        stage.tick(100);
        assertEquals(PLANKS, game.blockAt(offset(nearPier, 0, 1, 0)));
        assertEquals(0, stage.census().removed());
        assertEquals(loadedCount, game.loadedChunkCount());
    }

    @Test
    final void commandsCheckPermissionsAndComplete() {
        stage.command("status", false, "corbel.command.status");
        stage.command("", "/corbel tornado summon");
        stage.command("adopt 0 65", "is missing");
        assertEquals(
                List.of("steer", "stop"),
                game.complete("tornado st", true).stream().sorted().toList());
        List<String> offered = game.complete("", false);
        assertTrue(offered.containsAll(List.of("help", "inspect")), offered::toString);
        assertFalse(offered.contains("status") || offered.contains("tornado"), offered::toString);
    }

    @Test
    final void aTornadoCanBeSummonedSteeredListedAndStopped() {
        String summoned = stage.command("tornado summon EF0 400 400 north", "is forming");
        String number = summoned.replaceAll("^Tornado (\\d+).*", "$1");
        stage.command("tornado steer " + number + " west", "turning west");
        stage.command("tornado list", "Tornado " + number + ": EF0");
        stage.command("tornado stop", "Stopped 1 tornado.");
        stage.tickUntil("the storm's end", () -> stage.census().storms() == 0);
    }

    @Test
    final void anAdoptedBuildStandsAndThenFallsLikeAnyOther() {
        for (int y = FOOT.y(); y <= TIP.y(); y++) {
            game.set(new Pos(FOOT.x(), y, FOOT.z()), PLANKS);
        }
        stage.command("adopt 0 65 0 15 80 15", "Adopted 6 blocks");
        Census census = stage.settle();
        assertEquals(List.of(6L, 0L), List.of(census.builtBlocks(), census.removed()));
        game.dig(FOOT);
        stage.settle();
        assertEquals(AIR, game.blockAt(new Pos(FOOT.x(), TIP.y(), FOOT.z())));
    }

    @Test
    final void builtBlocksAreStillBuiltAfterASaveAndARestart() {
        stage.buildGallows();
        game.save();
        stage.tick(2);
        restart();
        assertEquals(GALLOWS_BLOCKS, stage.settle().builtBlocks());
        game.dig(FOOT);
        stage.settle();
        assertEquals(AIR, game.blockAt(TIP));
    }

    @Test
    final void aStopInMidFallLosesNothing() {
        stage.buildGallows();
        stage.startCollapse();
        assertTrue(stage.census().inFlight() > 0);
        game.stop();
        int droppedCount = game.droppedItems().getOrDefault(PLANKS, 0);
        stage.start();
        stage.settle();
        assertEquals(AIR, game.blockAt(TIP));
        assertEquals(GALLOWS_BLOCKS - 1, stage.count(PLANKS) + droppedCount);
    }

    @ParameterizedTest
    @EnumSource
    final void aPanicInMidFallIsSaidOnceLosesNothingAndLeavesTheServerRunning(Engine.PanicSite site) {
        stage.buildGallows();
        game.save();
        stage.startCollapse();
        stage.tickUntil("a picture", () -> game.pictureCount() > 0);
        String log = logOf(() -> {
            game.corbel().probe().injectPanic(site);
            stage.tick(50);
            game.save();
        });

        assertEquals(
                1, log.lines().filter(line -> line.contains("Physics is off")).count(), log);
        assertTrue(log.contains("injected"), log);
        assertFalse(game.corbel().probe().isRunning());
        assertEquals(GALLOWS_BLOCKS - 1, stage.count(PLANKS));
        assertEquals(0, game.pictureCount());
        stage.command("status", "injected");
        stage.command("tornado list", "Physics is off");

        stage.command("reload", "started again");
        stage.settle();
        assertEquals(GALLOWS_BLOCKS - 1, stage.count(PLANKS));
    }

    @Test
    final void fiftyOpensAndClosesLeaveNoThreadOrFileOpenAndCarryNothingOver() {
        Path store = folder.resolve("world/corbel");
        for (int round = 0; round < 50; round++) {
            Census fresh = stage.census();
            assertEquals(List.of(0L, 0L), List.of(fresh.removed(), fresh.inFlight()), "round " + round);
            if (round % 10 == 0) {
                stage.find(PLANKS).forEach(pos -> game.set(pos, AIR));
                stage.buildGallows();
                stage.startCollapse();
            }
            assertTrue(OwnProcess.engineThreadCount() > 0 && OwnProcess.openFileCount(store) > 0);
            game.stop();
            assertEquals(0, OwnProcess.engineThreadCount(), "round " + round);
            assertEquals(0, OwnProcess.openFileCount(store), "round " + round);
            stage.start();
        }
    }

    private void assertFallsAfter(Consumer<Pos> removal) {
        stage.buildGallows();
        removal.accept(FOOT);
        Census census = stage.settle();
        assertEquals(AIR, game.blockAt(TIP));
        assertEquals(GALLOWS_BLOCKS - 1, stage.count(PLANKS));
        assertEquals(0, census.inFlight());
        for (Pos rubble : stage.find(PLANKS)) {
            assertFalse(game.blockAt(offset(rubble, 0, -1, 0)).equals(AIR), rubble + " hangs in the air");
        }
    }

    private void restart() {
        game.stop();
        stage.start();
    }

    /** The tests' logger writes to whatever standard error is at the time. */
    private static String logOf(Runnable action) {
        PrintStream original = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            action.run();
        } finally {
            System.setErr(original);
        }
        return log.toString(StandardCharsets.UTF_8);
    }
}
