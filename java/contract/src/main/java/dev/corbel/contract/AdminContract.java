package dev.corbel.contract;

import static dev.corbel.contract.Stage.AIR;
import static dev.corbel.contract.Stage.FOOT;
import static dev.corbel.contract.Stage.GALLOWS_BLOCKS;
import static dev.corbel.contract.Stage.PLANKS;
import static dev.corbel.contract.Stage.TIP;
import static dev.corbel.contract.Stage.words;
import static dev.corbel.world.Geometry.offset;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.api.Cell;
import dev.corbel.api.Material;
import dev.corbel.api.Physics;
import dev.corbel.example.Crane;
import dev.corbel.protocol.Pos;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** What players, admins and other mods can do on every host: commands, undo and the API. A host's tests extend it. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields before each test.
public abstract class AdminContract extends Contract<Driver> {
    private static final String CHEST = "minecraft:chest";
    private static final String DOOR = "minecraft:oak_door";
    private static final String DIAMOND = "minecraft:diamond";
    private static final Pos CORNER = new Pos(FOOT.x(), TIP.y(), FOOT.z());
    private static final Pos SHELF = offset(TIP, 0, 1, 0);

    /** Weak, since the listener outlives this suite and would keep the last world of any later one. */
    private static volatile Reference<Physics> latest = new WeakReference<>(null);

    static {
        Physics.onStart(physics -> latest = new WeakReference<>(physics));
    }

    @Override
    final void setScene() {
        stage.layFloor();
        stage.buildGallows();
    }

    @Test
    final void aPlayerCanAskWhatABlockCarriesAndWhatWouldFall() {
        stage.command("inspect " + words(CORNER), false, "of its limit in bending");
        stage.command("inspect " + words(offset(FOOT, 0, -1, 0)), false, "is natural");
        stage.command("grade " + words(TIP), false, "for these " + GALLOWS_BLOCKS + " blocks");
        stage.command("predict " + words(FOOT), false, GALLOWS_BLOCKS - 1 + " blocks would fall");
        stage.command("preview " + words(offset(TIP, 1, 0, 0)) + " oak_planks", false, "It would hold");
        stage.command("preview " + words(offset(TIP, 1, 0, 0)) + " gold_block", false, "It would not hold");
        assertEquals(0, stage.settle().removed());
    }

    @Test
    final void whyNamesWhatWentFirstAndWhoSetItOff() {
        stage.command("why", false, "Nothing has fallen");
        collapse();
        stage.command("why", false, "First the oak planks at " + words(offset(FOOT, 0, 1, 0)) + " was cut");
        stage.command("why", false, "set off by a block broken by ");
        stage.command("history", GALLOWS_BLOCKS - 1 + " blocks");
    }

    @Test
    final void theOverlayCoatsEachBuiltBlockUntilItIsSwitchedOff() {
        stage.command("overlay", false, "The overlay is on");
        stage.tickUntil("the overlay", () -> game.pictureCount() == GALLOWS_BLOCKS);
        stage.command("overlay", false, "The overlay is off");
        stage.tickUntil("the overlay gone", () -> game.pictureCount() == 0);
    }

    @Test
    final void reinforcingCostsAnItemAndOnlyWhenItWorks() {
        Pos near = offset(Driver.PLAYER_POS, 2, 0, 0);
        stage.place(near, PLANKS);
        stage.command("reinforce " + words(near), false, "That costs 1 × iron ingot");
        game.give("minecraft:iron_ingot", 1);
        stage.command("reinforce " + words(offset(near, 0, -1, 0)), false, "is natural");
        stage.command("reinforce " + words(near), false, "1.50 times as strong");
        stage.command("reinforce " + words(near), false, "That costs");
        stage.command("reinforce " + words(TIP), false, "Go within");
    }

    @Test
    final void repairingCostsAnItemAndTakesTheCrackAway() {
        DamageDriver archer = assertInstanceOf(DamageDriver.class, game);
        Pos near = offset(Driver.PLAYER_POS, 2, 0, 0);
        stage.place(near, "minecraft:glass");
        game.give("minecraft:clay_ball", 1);
        stage.command("repair " + words(near), false, "is not damaged");
        archer.shoot(near);
        stage.tickUntil("a crack", () -> archer.cracks().containsKey(near));
        stage.command("repair " + words(near), false, "is sound again");
        stage.tickUntil("the crack gone", () -> archer.cracks().isEmpty());
        stage.command("repair " + words(near), false, "That costs");
    }

    @Test
    final void anUndoRestoresBlocksContainersAndAttachmentsAndTakesBackTheirDrops() {
        Pos torch = offset(CORNER, 1, 1, 0);
        Pos door = offset(CORNER, 0, 1, 0);
        stockShelf();
        stage.place(torch, "minecraft:torch");
        game.set(door, DOOR + "[half=lower]");
        game.set(offset(door, 0, 1, 0), DOOR + "[half=upper]");
        collapse();
        assertNotEquals(Map.of(), game.droppedItems());

        undo();
        assertEquals(GALLOWS_BLOCKS - 1, stage.count(PLANKS));
        assertEquals(List.of(PLANKS, "minecraft:torch"), List.of(game.blockAt(TIP), game.blockAt(torch)));
        assertEquals(List.of(door, offset(door, 0, 1, 0)), stage.find(DOOR));
        assertEquals(List.of(SHELF), stage.find(CHEST));
        assertEquals(Map.of(DIAMOND, 5), game.storedAt(SHELF));
        assertEquals(Map.of(), game.droppedItems());

        game.dig(torch);
        stage.place(offset(CORNER, -1, 0, 0), PLANKS);
        assertEquals(PLANKS, game.blockAt(TIP));
    }

    @Test
    final void anUndoAfterARestartMakesNothingThatWasTaken() {
        stockShelf();
        collapse();
        game.stop();
        stage.start();
        game.set(stage.find(CHEST).getFirst(), AIR);
        stage.settle();
        Map<String, Integer> loot = Map.copyOf(game.droppedItems());
        int planks = stage.count(PLANKS);

        undo();
        assertTrue(game.chat().stream().anyMatch(line -> line.contains("1 × chest: the rubble or the drop is gone")));
        assertEquals(List.of(), stage.find(CHEST));
        assertEquals(loot, game.droppedItems());
        assertEquals(planks, stage.count(PLANKS));
    }

    @Test
    final void anUndoDoesNothingUntilItIsConfirmed() {
        collapse();
        stage.command("undo 1", false, "needs the permission");
        stage.command("confirm", "Nothing is waiting");
        stage.command("undo 1", "Type /corbel confirm");
        stage.settle();
        assertEquals(AIR, game.blockAt(TIP));
    }

    @Test
    final void afterStopNoBlockStartsToFall() {
        game.dig(FOOT);
        stage.tick();
        stage.command("stop", "Stopped");
        assertEquals(0, stage.settle().removed());
        stage.command("status", "paused");
        stage.command("resume", "running again");
        stage.command("perf", "Engine, on its own threads");
    }

    @Test
    final void aTrialIsReportedAndChangesNothing() {
        stage.command("trial on", "Trial mode is on");
        game.dig(FOOT);
        stage.tickUntil("the report", () -> game.chat().stream().anyMatch(line -> line.contains("would have fallen")));
        assertEquals(0, stage.settle().removed());
    }

    @Test
    final void aZoneOrABypassHoldsTheGallowsUp() {
        stage.command("zone set Market never 0 0 0 15 100 15", "Zone market: no collapses, cave-ins, tornadoes");
        stage.command("zone list", "Zone market");
        game.dig(FOOT);
        stage.settle();
        stage.command("zone remove market", "confirm");
        stage.command("confirm", "Removed the zone");
        stage.command("bypass on", "Physics is off for you");
        game.dig(offset(FOOT, 0, 1, 0));
        assertEquals(0, stage.settle().removed());
    }

    @Test
    final void aReleasedBuildIsNaturalUntilItIsAdopted() {
        stage.command("release connected " + words(TIP), "confirm");
        stage.command("confirm", "Released " + GALLOWS_BLOCKS);
        assertEquals(0, stage.settle().builtBlocks());
        stage.command("adopt connected " + words(TIP), "Adopted " + GALLOWS_BLOCKS);
    }

    @Test
    final void aRecordedCollapseReplaysTheSame() {
        stage.command("record start gallows", "Recording to");
        collapse();
        stage.command("record stop", "Recorded");
        game.command("replay gallows", true);
        // The replay has a thread of its own, so it cannot be counted in ticks.
        while (game.chat().stream()
                .noneMatch(line -> line.contains("hash") || line.contains("failed") || line.contains("not answered"))) {
            stage.tick();
            LockSupport.parkNanos(5_000_000);
        }
        assertTrue(
                game.chat().getLast().contains("came out the same"), game.chat().getLast());
    }

    @Test
    final void aModCanReadStressHangALoadAndHearOfTheFall() {
        List<String> log = new ArrayList<>();
        Crane crane = new Crane(physics(), log::add);
        crane.report(cell(CORNER));
        stage.tickUntil("a stress", () -> !log.isEmpty());
        assertTrue(log.getFirst().endsWith("% in bending"), log.getFirst());

        crane.hang(cell(TIP), 50);
        stage.tickUntil("an incident", () -> log.getLast().contains("blocks fell"));
    }

    @Test
    final void aModCanPredictVetoAndSayWhatABlockIsMadeOf() {
        assertEquals(
                GALLOWS_BLOCKS - 1, answer(physics().predictBreak(cell(FOOT))).size());
        double before = answer(physics().stress(cell(CORNER))).orElseThrow().ratio();
        physics().registerMaterial("#minecraft:planks", new Material(0.6, 16, 30, 4));
        assertEquals(
                before / 10,
                answer(physics().stress(cell(CORNER))).orElseThrow().ratio(),
                0.002);

        assertThrows(IllegalArgumentException.class, () -> physics().setLoad(cell(TIP), Double.NaN, 0, 0));
        assertTrue(physics().stress(new Cell("nowhere", 0, 0, 0)).isCompletedExceptionally());
        physics().addVeto(change -> !change.isLanding() && change.player().isPresent());
        game.dig(FOOT);
        assertEquals(0, stage.settle().removed());
    }

    private void stockShelf() {
        stage.place(SHELF, CHEST);
        game.stock(SHELF, DIAMOND, 5);
    }

    private void collapse() {
        stage.startCollapse();
        stage.settle();
    }

    private void undo() {
        stage.command("undo 1", "confirm");
        stage.command("confirm", "blocks back");
        stage.settle();
    }

    private <T> T answer(CompletableFuture<T> future) {
        stage.tickUntil("an answer", future::isDone);
        return future.join();
    }

    private static Physics physics() {
        return Objects.requireNonNull(latest.get());
    }

    private static Cell cell(Pos pos) {
        return new Cell("minecraft:overworld", pos.x(), pos.y(), pos.z());
    }
}
