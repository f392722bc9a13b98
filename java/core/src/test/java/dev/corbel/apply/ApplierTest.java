package dev.corbel.apply;

import static dev.corbel.fake.FakeBlocks.TABLE;
import static dev.corbel.fake.FakeBlocks.state;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.fake.FakePlayer;
import dev.corbel.fake.FakeWorld;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.CustodyAction;
import dev.corbel.protocol.Disposal;
import dev.corbel.protocol.Pos;
import dev.corbel.show.Effects;
import dev.corbel.world.Deadline;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ApplierTest {
    private static final Pos HERE = new Pos(1, 10, 1);
    private static final Pos BELOW = new Pos(1, 2, 1);
    private static final Pos UNLOADED = new Pos(-1, 10, 1);
    private static final int STONE = state("stone");
    private static final int CHEST = state("chest[type=single,waterlogged=false]");
    private static final byte[] GOLD = "gold".getBytes(StandardCharsets.UTF_8);

    private final FakeWorld world = new FakeWorld();
    private final EventBuffer events = new EventBuffer();
    private final Levels levels = new Levels(events, _ -> {});
    private final Level level = levels.open(world);
    private final Strays strays = new Strays();
    private final Applier applier =
            new Applier(TABLE, levels, events, strays, new Effects(TABLE), (_, _, _, _) -> false);

    private void apply(CustodyAction action) {
        applier.accept(action);
        applier.apply(Deadline.NEVER);
    }

    private void remove(Pos pos, int expected, Disposal disposal) {
        apply(new CustodyAction.Remove(0, 1, pos, expected, disposal, Cause.COLLAPSE, 0));
    }

    private void liftChest(Pos pos, int chest) {
        world.blocks.put(pos, chest);
        world.data.put(pos, GOLD);
        remove(pos, CHEST, Disposal.KEEP);
        assertEquals(0, world.stateAt(pos));
    }

    private void land(Pos pos, int state, int crushed) {
        apply(new CustodyAction.Land(0, 1, pos, state, crushed, 0));
    }

    @Test
    void aBlockThatHasChangedOrIsClaimedOrUnloadedIsLeftAlone() {
        world.blocks.putAll(Map.of(HERE, CHEST, BELOW, STONE, UNLOADED, STONE));
        world.claimed.add(BELOW);
        Map<Pos, Integer> before = Map.copyOf(world.blocks);
        before.keySet().forEach(pos -> remove(pos, STONE, Disposal.DROP));
        assertEquals(before, world.blocks);
    }

    @Test
    void aBlockWhoseRemovalTheGameCancelsIsNotKeptToo() {
        world.blocks.put(HERE, STONE);
        world.isReadOnly = true;
        remove(HERE, STONE, Disposal.KEEP);
        applier.giveBack(level);
        assertEquals(List.of(), world.drops);
    }

    @Test
    void aChestLandsWithItsDataAloneAndWetOnlyInStillWater() {
        int wetHalf = state("chest[type=left,waterlogged=true]");
        Map.of("air", false, "water[level=1]", false, "water[level=0]", true).forEach((replaced, isWet) -> {
            liftChest(HERE, wetHalf);
            world.blocks.put(BELOW, state(replaced));
            land(BELOW, wetHalf, 0);
            assertEquals(state("chest[type=single,waterlogged=" + isWet + "]"), world.stateAt(BELOW));
            assertArrayEquals(GOLD, world.data.remove(BELOW));
        });
        applier.giveBack(level);
        assertEquals(List.of(0, List.of()), List.of(world.stateAt(HERE), world.drops));
    }

    @Test
    void aLandingCrushesOnlyTheAttachmentThatTheEngineSawAndNothingInAClaim() {
        liftChest(HERE, CHEST);
        world.blocks.put(BELOW, STONE);
        land(BELOW, CHEST, state("torch"));
        assertEquals(STONE, world.stateAt(BELOW));

        world.blocks.put(BELOW, state("torch"));
        world.claimed.add(BELOW);
        land(BELOW, CHEST, state("torch"));
        assertEquals(List.of(), world.drops);

        world.claimed.clear();
        land(BELOW, CHEST, state("torch"));
        assertEquals(List.of(CHEST, List.of("torch")), List.of(world.stateAt(BELOW), world.drops));
    }

    @Test
    void aBlockOfTwoCellsGoesAsOneWithOneDropWhicheverHalfIsNamed() {
        for (Map<Pos, String> halves : List.of(
                Map.of(HERE, "oak_door[half=lower]", new Pos(1, 11, 1), "oak_door[half=upper]"),
                Map.of(HERE, "red_bed[facing=east,part=head]", new Pos(0, 10, 1), "red_bed[facing=east,part=foot]"))) {
            for (Pos named : halves.keySet()) {
                halves.forEach((pos, half) -> world.blocks.put(pos, state(half)));
                world.drops.clear();
                halves.keySet().stream().filter(pos -> !pos.equals(named)).forEach(world.claimed::add);
                remove(named, state(halves.get(named)), Disposal.KEEP);
                halves.forEach((pos, half) -> assertEquals(state(half), world.stateAt(pos)));

                world.claimed.clear();
                remove(named, state(halves.get(named)), Disposal.KEEP);
                halves.keySet().forEach(pos -> assertEquals(0, world.stateAt(pos)));
                assertEquals(List.of(halves.get(HERE)), world.drops);
            }
        }
    }

    @Test
    void aRefundedBedComesBackOnce() {
        Pos foot = new Pos(0, 10, 1);
        world.blocks.put(foot, state("red_bed[facing=east,part=foot]"));
        world.blocks.put(HERE, state("red_bed[facing=east,part=head]"));
        remove(foot, world.stateAt(foot), Disposal.REFUND);
        assertEquals(List.of(0, 0), List.of(world.stateAt(foot), world.stateAt(HERE)));
        assertEquals(List.of("red_bed[facing=east,part=head]"), world.drops);
    }

    @Test
    void onlyAPlayerWhoPaidIsRefunded() {
        FakePlayer player = new FakePlayer();
        for (boolean isCreative : List.of(true, false)) {
            player.isCreative = isCreative;
            world.blocks.put(HERE, STONE);
            apply(new CustodyAction.Remove(
                    0,
                    1,
                    HERE,
                    STONE,
                    Disposal.REFUND,
                    Cause.COLLAPSE,
                    levels.actors().numberOf(player)));
            assertEquals(0, world.stateAt(HERE));
            assertEquals(isCreative ? List.of() : List.of("refund"), world.drops);
        }
    }

    @Test
    void aBlockGivenBackWhereSomethingNowStandsIsDroppedOnce() {
        liftChest(HERE, CHEST);
        world.blocks.put(HERE, STONE);
        applier.giveBack(level);
        applier.giveBack(level);
        assertEquals(List.of("chest[type=single,waterlogged=false]", "gold"), world.drops);
    }

    @Test
    void whatIsReleasedWhereNothingIsLoadedWaitsThroughARestartAndDropsOnce(@TempDir Path folder) {
        world.isWestLoaded = true;
        liftChest(UNLOADED, CHEST);
        world.isWestLoaded = false;
        apply(new CustodyAction.Release(0, 1, UNLOADED, false));
        strays.drop(levels, TABLE, Deadline.NEVER);
        assertEquals(List.of(), world.drops);

        Path file = folder.resolve("strays.json");
        strays.save(file);
        world.isWestLoaded = true;
        for (int start = 0; start < 2; start++) {
            Strays restarted = new Strays();
            restarted.load(file);
            restarted.drop(levels, TABLE, Deadline.NEVER);
        }
        assertEquals(List.of("gold"), world.drops);
    }

    @Test
    void withNoTimeLeftOneActionIsAppliedAndTheRestWaitInOrder() {
        for (Pos pos : List.of(HERE, BELOW)) {
            world.blocks.put(pos, STONE);
            applier.accept(new CustodyAction.Remove(0, pos.y(), pos, STONE, Disposal.VANISH, Cause.STORM, 0));
        }
        applier.apply(() -> true);
        assertEquals(Map.of(HERE, 0, BELOW, STONE), world.blocks);
        applier.apply(() -> true);
        assertTrue(applier.isIdle());
    }
}
