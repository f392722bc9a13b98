package dev.corbel.apply;

import static dev.corbel.apply.Site.ABOVE;
import static dev.corbel.apply.Site.CHEST;
import static dev.corbel.apply.Site.DOOR_BOTTOM;
import static dev.corbel.apply.Site.GOLD;
import static dev.corbel.apply.Site.GROUND;
import static dev.corbel.apply.Site.HERE;
import static dev.corbel.apply.Site.SKY;
import static dev.corbel.apply.Site.STONE;
import static dev.corbel.apply.Site.TICKET;
import static dev.corbel.apply.Site.TORCH;
import static dev.corbel.apply.Site.WEST;
import static dev.corbel.apply.Site.landed;
import static dev.corbel.apply.Site.removed;
import static dev.corbel.fake.FakeBlocks.state;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.bridge.Deadline;
import dev.corbel.fake.FakePlayer;
import dev.corbel.fake.FakeWorld;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.CustodyAction;
import dev.corbel.protocol.Disposal;
import dev.corbel.protocol.Outcome;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each action is checked against the world, and the engine is told truly what came of it. */
final class ApplierTest {
    private static final Pos WEST_OF_HERE = Geometry.offset(HERE, -1, 0, 0);

    private RuntimeException placingFault;
    private boolean isPlacedBeforeFault;
    private boolean isPlacingRefused;

    private final FakeWorld world = new FakeWorld() {
        @Override
        public boolean place(Pos pos, int state, byte[] bytes) {
            if (placingFault != null && pos.equals(GROUND)) {
                blocks.put(pos, isPlacedBeforeFault ? state : 0);
                throw placingFault;
            }
            return !isPlacingRefused && super.place(pos, state, bytes);
        }
    };
    private final Site site = new Site(world);

    private void assertNothingIsHeld() {
        List<Object> before = List.of(Map.copyOf(world.blocks), List.copyOf(world.drops));
        site.applier.giveBack(site.level);
        assertEquals(before, List.of(world.blocks, world.drops));
    }

    @Test
    void aBlockThatHasChangedOrIsClaimedOrUnloadedIsLeftAlone() {
        world.blocks.putAll(Map.of(HERE, CHEST, GROUND, STONE, WEST, STONE, SKY, STONE));
        world.claimed.add(GROUND);
        Map<Pos, Integer> before = Map.copyOf(world.blocks);
        List.of(HERE, GROUND, WEST, SKY).forEach(pos -> site.remove(pos, STONE, Disposal.DROP));
        assertEquals(before, world.blocks);
        site.assertTold(
                removed(Outcome.STALE, CHEST),
                removed(Outcome.REFUSED, STONE),
                removed(Outcome.UNLOADED, STONE),
                removed(Outcome.STALE, 0));
    }

    @Test
    void aVetoHoldsARemovalAndALandingAndIsToldWhichItIs() {
        site.lift(HERE, STONE, null);
        world.blocks.put(ABOVE, STONE);
        site.veto = (_, pos, isLanding, _) -> isLanding == pos.equals(GROUND);
        site.remove(ABOVE, STONE, Disposal.DROP);
        site.land(GROUND, STONE, 0);
        site.assertTold(removed(Outcome.REFUSED, STONE), landed(Outcome.REFUSED));
        assertEquals(List.of(STONE, 0), List.of(world.stateAt(ABOVE), world.stateAt(GROUND)));
    }

    @Test
    void aBlockWhoseRemovalTheGameCancelsIsNotKeptToo() {
        world.blocks.put(HERE, STONE);
        world.isReadOnly = true;
        site.remove(HERE, STONE, Disposal.KEEP);
        site.assertTold(removed(Outcome.REFUSED, STONE));
        assertNothingIsHeld();
    }

    @Test
    void theStopButtonHoldsAllThatWasQueuedByItsEndAndNothingLater() {
        world.blocks.put(HERE, STONE);
        site.applier.refuseRemovals(true);
        site.remove(HERE, STONE, Disposal.VANISH);
        site.applier.accept(new CustodyAction.Remove(0, TICKET, HERE, STONE, Disposal.VANISH, Cause.STORM, 0));
        site.applier.refuseRemovals(false);
        site.remove(HERE, STONE, Disposal.VANISH);
        site.assertTold(removed(Outcome.STALE, STONE), removed(Outcome.STALE, STONE), removed(Outcome.APPLIED, STONE));
        assertEquals(List.of(0, List.of()), List.of(world.stateAt(HERE), world.drops));
    }

    @Test
    void aBlockThatBreaksWhereItStandsIsSeenAndHeardAndOneThatIsLiftedIsNot() {
        FakePlayer player = new FakePlayer();
        player.at = Geometry.centre(HERE);
        world.players.add(player);
        site.lift(HERE, STONE, null);
        site.effects.send(site.levels, 16, Deadline.NEVER);
        assertEquals(List.of(), player.effects);
        world.blocks.put(HERE, STONE);
        site.remove(HERE, STONE, Disposal.DROP);
        site.effects.send(site.levels, 16, Deadline.NEVER);
        assertEquals(List.of("minecraft:block.stone.break", "minecraft:block"), player.effects);
    }

    @Test
    void aChestLandsWithItsDataAloneAndWetOnlyInStillWater() {
        for (String half : List.of("chest[type=left,waterlogged=true]", "chest[type=right,waterlogged=false]")) {
            Map.of("air", false, "water[level=1]", false, "water[level=0]", true)
                    .forEach((replaced, isWet) -> {
                        site.lift(HERE, state(half), GOLD);
                        world.blocks.put(GROUND, state(replaced));
                        site.land(GROUND, state(half), 0);
                        site.assertTold(landed(Outcome.APPLIED));
                        assertEquals(state("chest[type=single,waterlogged=" + isWet + "]"), world.stateAt(GROUND));
                        assertArrayEquals(GOLD, world.data.remove(GROUND));
                    });
        }
        assertNothingIsHeld();
        assertEquals(List.of(), world.drops);
    }

    @Test
    void aChestThatLandsAsAnotherBlockSpillsItsContentsOnce() {
        site.lift(HERE, CHEST, GOLD);
        site.land(GROUND, STONE, 0);
        assertNull(world.data.get(GROUND));
        assertEquals(List.of(STONE, List.of("gold")), List.of(world.stateAt(GROUND), world.drops));
        assertNothingIsHeld();
    }

    @Test
    void aLandingCrushesOnlyTheAttachmentThatTheEngineSawAndNothingInAClaim() {
        site.lift(HERE, CHEST, GOLD);
        world.blocks.put(GROUND, STONE);
        site.land(GROUND, CHEST, TORCH);
        assertEquals(STONE, world.stateAt(GROUND));

        world.blocks.put(GROUND, TORCH);
        world.claimed.add(GROUND);
        site.land(GROUND, CHEST, TORCH);
        assertEquals(List.of(), world.drops);

        world.claimed.clear();
        site.land(GROUND, CHEST, TORCH);
        assertEquals(List.of(CHEST, List.of("torch")), List.of(world.stateAt(GROUND), world.drops));
        site.assertTold(landed(Outcome.STALE), landed(Outcome.REFUSED), landed(Outcome.APPLIED));
    }

    @Test
    void aLandingInTallGrassLeavesNoHalfOfIt() {
        site.lift(WEST_OF_HERE, STONE, null);
        world.blocks.putAll(Map.of(HERE, state("tall_grass[half=lower]"), ABOVE, state("tall_grass[half=upper]")));
        site.land(HERE, STONE, 0);
        assertEquals(List.of(STONE, 0), List.of(world.stateAt(HERE), world.stateAt(ABOVE)));
    }

    @Test
    void aBlockThatCannotLandIsStillHeld() {
        site.lift(HERE, CHEST, GOLD);
        site.land(SKY, CHEST, 0);
        site.land(WEST, CHEST, 0);
        isPlacingRefused = true;
        site.land(GROUND, CHEST, 0);
        site.assertTold(landed(Outcome.STALE), landed(Outcome.UNLOADED), landed(Outcome.STALE));
        isPlacingRefused = false;
        site.applier.giveBack(site.level);
        assertEquals(List.of(CHEST, List.of()), List.of(world.stateAt(HERE), world.drops));
        assertArrayEquals(GOLD, world.data.get(HERE));
    }

    @Test
    void aLandingAtWhichTheGameThrowsLeavesOneBlockWhetherOrNotItWentIn() {
        placingFault = new IllegalStateException("a neighbour has failed");
        for (boolean isPlaced : List.of(true, false)) {
            isPlacedBeforeFault = isPlaced;
            world.blocks.clear();
            site.lift(HERE, STONE, null);
            assertSame(placingFault, assertThrows(RuntimeException.class, () -> site.land(GROUND, STONE, 0)));
            site.applier.giveBack(site.level);
            assertEquals(1, Collections.frequency(world.blocks.values(), STONE));
        }
    }

    @Test
    void aBlockThatWasNeverLiftedCannotLandOrDrop() {
        site.release(GROUND, true);
        assertThrows(IllegalStateException.class, () -> site.land(GROUND, STONE, 0));
        assertEquals(List.of(Map.of(), List.of()), List.of(world.blocks, world.drops));
    }

    @Test
    void aBlockOfTwoCellsGoesAsOneWithOneDropWhicheverHalfIsNamed() {
        for (Map<Pos, String> halves : List.of(
                Map.of(HERE, "oak_door[half=lower]", ABOVE, "oak_door[half=upper]"),
                Map.of(HERE, "red_bed[facing=east,part=head]", WEST_OF_HERE, "red_bed[facing=east,part=foot]"))) {
            for (Pos named : halves.keySet()) {
                int state = state(halves.get(named));
                halves.forEach((pos, half) -> world.blocks.put(pos, state(half)));
                world.drops.clear();
                halves.keySet().stream().filter(pos -> !pos.equals(named)).forEach(world.claimed::add);
                site.remove(named, state, Disposal.KEEP);
                halves.forEach((pos, half) -> assertEquals(state(half), world.stateAt(pos)));

                world.claimed.clear();
                site.remove(named, state, Disposal.KEEP);
                halves.keySet().forEach(pos -> assertEquals(0, world.stateAt(pos)));
                assertEquals(List.of(halves.get(HERE)), world.drops);
                site.assertTold(removed(Outcome.REFUSED, state), removed(Outcome.BROKEN, state));
            }
        }
    }

    @Test
    void aLoneHalfTakesNoNeighbourWithItAndWaitsForOneThatIsNotLoaded() {
        world.blocks.putAll(Map.of(HERE, DOOR_BOTTOM, ABOVE, STONE));
        world.claimed.add(ABOVE);
        site.remove(HERE, DOOR_BOTTOM, Disposal.DROP);
        assertEquals(Map.of(HERE, 0, ABOVE, STONE), world.blocks);

        int head = state("red_bed[facing=east,part=head]");
        Pos rim = Geometry.offset(WEST, 1, 0, 0);
        world.blocks.put(rim, head);
        site.remove(rim, head, Disposal.DROP);
        site.assertTold(removed(Outcome.APPLIED, DOOR_BOTTOM), removed(Outcome.UNLOADED, head));
    }

    @Test
    void aRefundedBedComesBackOnce() {
        world.blocks.put(WEST_OF_HERE, state("red_bed[facing=east,part=foot]"));
        world.blocks.put(HERE, state("red_bed[facing=east,part=head]"));
        site.remove(WEST_OF_HERE, world.stateAt(WEST_OF_HERE), Disposal.REFUND);
        assertEquals(List.of(0, 0), List.of(world.stateAt(WEST_OF_HERE), world.stateAt(HERE)));
        assertEquals(List.of("red_bed[facing=east,part=head]"), world.drops);
    }

    @Test
    void onlyAPlayerWhoPaidIsRefunded() {
        FakePlayer player = new FakePlayer();
        for (boolean isCreative : List.of(true, false)) {
            player.isCreative = isCreative;
            world.blocks.put(HERE, STONE);
            int actor = site.levels.actors().numberOf(player);
            site.apply(new CustodyAction.Remove(0, TICKET, HERE, STONE, Disposal.REFUND, Cause.COLLAPSE, actor));
            assertEquals(0, world.stateAt(HERE));
            assertEquals(isCreative ? List.of() : List.of("refund"), world.drops);
        }
    }

    @Test
    void aBlockGivenBackWhereSomethingNowStandsIsDroppedOnce() {
        site.lift(HERE, CHEST, GOLD);
        world.blocks.put(HERE, STONE);
        site.applier.giveBack(site.level);
        assertNothingIsHeld();
        assertEquals(List.of("chest[type=single,waterlogged=false]", "gold"), world.drops);
    }

    @Test
    void blocksAreGivenBackFromTheBottomUpInTheirOwnLevelAndOneFaultCostsNoOther() {
        List<Pos> lifted = List.of(ABOVE, HERE, GROUND);
        for (Pos pos : lifted) {
            world.blocks.put(pos, STONE);
            site.apply(new CustodyAction.Remove(0, lifted.indexOf(pos), pos, STONE, Disposal.KEEP, Cause.STORM, 0));
        }
        List<Level.Replaced> changes = new ArrayList<>();
        placingFault = new IllegalStateException("a neighbour has failed");
        site.applier.giveBack(site.levels.open(new FakeWorld()));
        site.level.watch(
                changes, () -> assertThrows(IllegalStateException.class, () -> site.applier.giveBack(site.level)));
        assertEquals(
                List.of(HERE, ABOVE), changes.stream().map(Level.Replaced::pos).toList());
    }

    @Test
    void aReleaseDropsOnceAndWhereTheBlockStoodIfItsOwnChunkIsGone() {
        site.lift(HERE, CHEST, GOLD);
        site.release(WEST, true);
        site.release(WEST, true);
        assertEquals(List.of("chest[type=single,waterlogged=false]", "gold"), world.drops);
        assertNothingIsHeld();
    }

    @Test
    void anActionForADimensionThatHasClosedDoesNothing() {
        world.blocks.put(HERE, STONE);
        site.level.close();
        site.remove(HERE, STONE, Disposal.DROP);
        site.assertTold();
        assertEquals(STONE, world.stateAt(HERE));
    }

    @Test
    void withNoTimeLeftOneActionIsAppliedAndTheRestWaitInOrder() {
        for (Pos pos : List.of(HERE, GROUND)) {
            world.blocks.put(pos, STONE);
            site.applier.accept(new CustodyAction.Remove(0, pos.y(), pos, STONE, Disposal.VANISH, Cause.STORM, 0));
        }
        site.applier.apply(() -> true);
        assertEquals(Map.of(HERE, 0, GROUND, STONE), world.blocks);
        assertFalse(site.applier.isIdle());
        site.applier.apply(() -> true);
        assertTrue(site.applier.isIdle());
    }
}
