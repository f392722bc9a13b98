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
import static dev.corbel.apply.Site.receipt;
import static dev.corbel.fake.FakeBlocks.state;
import static dev.corbel.fake.LootWorld.stack;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.bridge.Deadline;
import dev.corbel.fake.FakeWorld;
import dev.corbel.fake.LootWorld;
import dev.corbel.host.Stack;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.Outcome;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Geometry;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An undo puts a block back only in exchange for its rubble or its drops. */
final class UndoerTest {
    private static final byte[] FULL = "gold,iron".getBytes(StandardCharsets.UTF_8);
    private static final byte[] CHEST_RECEIPT = receipt(GROUND, true, FULL, "chest", "gold", "iron");

    private boolean isRestoringRefused;
    private byte[] dataWithoutMissing;
    private byte[] spentData;

    private final LootWorld world = new LootWorld() {
        @Override
        public boolean restore(Pos pos, int state, byte[] bytes) {
            return !isRestoringRefused && super.restore(pos, state, bytes);
        }

        @Override
        public byte[] dataWithout(Pos pos, int state, byte[] bytes, List<Stack> missing) {
            return missing.equals(List.of(stack("iron", 1))) ? dataWithoutMissing : null;
        }

        @Override
        public byte[] dataOnceBroken(byte[] bytes) {
            return spentData == null ? bytes : spentData;
        }
    };
    private final Site site = new Site(world);

    private void take(Pos pos, int expected, Outcome outcome) {
        site.undo(new HistoryAction.Take(0, TICKET, pos, expected), outcome);
    }

    private void putBack(Pos pos, int state, Outcome outcome) {
        site.undo(new HistoryAction.PutBack(0, TICKET, pos, state), outcome);
    }

    private int moveBack(String rubble, String original) {
        world.blocks.clear();
        world.blocks.put(GROUND, state(rubble));
        take(GROUND, state(rubble), Outcome.APPLIED);
        putBack(HERE, state(original), Outcome.APPLIED);
        site.undoer.giveBack(site.level);
        assertEquals(0, world.stateAt(GROUND));
        return world.stateAt(HERE);
    }

    private void leave(String... items) {
        Stream.of(items).forEach(name -> world.spawn(GROUND, stack(name, 1)));
    }

    @Test
    void rubbleGoesBackInItsOldPoseWithoutWhatWasTakenOutOfIt() {
        assertEquals(state("oak_slab[type=top]"), moveBack("oak_slab[type=bottom]", "oak_slab[type=top]"));
        assertEquals(state("oak_slab[type=bottom]"), moveBack("oak_slab[type=bottom]", "oak_slab[type=double]"));
        assertEquals(state("oak_slab[type=double]"), moveBack("oak_slab[type=double]", "oak_slab[type=top]"));
        assertEquals(state("beehive[honey_level=0]"), moveBack("beehive[honey_level=0]", "beehive[honey_level=5]"));
        assertEquals(CHEST, moveBack("stone", "chest"));
    }

    @Test
    void rubbleThatIsGoneOrUnloadedOrWillNotMoveGivesNothingToPutBack() {
        world.blocks.put(GROUND, STONE);
        take(GROUND, CHEST, Outcome.STALE);
        take(WEST, STONE, Outcome.UNLOADED);
        take(SKY, STONE, Outcome.UNLOADED);
        world.isReadOnly = true;
        take(GROUND, STONE, Outcome.REFUSED);
        assertThrows(IllegalStateException.class, () -> putBack(HERE, STONE, Outcome.APPLIED));
    }

    @Test
    void rubbleThatCannotGoBackDropsOnceWithItsContents() {
        world.blocks.put(HERE, STONE);
        for (Pos origin : List.of(HERE, WEST, ABOVE)) {
            isRestoringRefused = origin.equals(ABOVE);
            world.items.clear();
            world.place(GROUND, CHEST, GOLD);
            take(GROUND, CHEST, Outcome.APPLIED);
            putBack(origin, CHEST, Outcome.STALE);
            site.undoer.giveBack(site.level);
            assertEquals(List.of(stack("chest", 1), stack("gold", 1)), world.lying());
            assertEquals(Map.of(HERE, STONE, GROUND, 0), world.blocks);
        }
    }

    @Test
    void anUndoThatIsCutShortLeavesRubbleWhereItLayAndGoesOnInOtherDimensions() {
        world.place(GROUND, CHEST, GOLD);
        take(GROUND, CHEST, Outcome.APPLIED);
        FakeWorld nether = new FakeWorld();
        site.undoer.accept(site.level, new HistoryAction.PutBack(0, TICKET, HERE, CHEST));
        site.undoer.accept(site.levels.open(nether), new HistoryAction.Remake(1, 1, HERE, STONE, new byte[0]));
        site.undoer.giveBack(site.level);
        site.undoer.apply(Deadline.NEVER);
        assertEquals(List.of(Map.of(GROUND, CHEST), Map.of(HERE, STONE)), List.of(world.blocks, nether.blocks));
        assertArrayEquals(GOLD, world.data.get(GROUND));
    }

    @Test
    void withNoTimeLeftOneStepIsTakenAndTheRestWait() {
        List.of(HERE, GROUND)
                .forEach(pos ->
                        site.undoer.accept(site.level, new HistoryAction.Remake(0, pos.y(), pos, STONE, new byte[0])));
        site.undoer.apply(() -> true);
        assertEquals(Map.of(HERE, STONE), world.blocks);
        assertFalse(site.undoer.isIdle());
        site.undoer.apply(() -> true);
        assertTrue(site.undoer.isIdle());
    }

    @Test
    void aBrokenChestComesBackFullIfNothingWasTakenButForWhatItLetGo() {
        spentData = "gold,iron,but no experience".getBytes(StandardCharsets.UTF_8);
        leave("chest", "gold", "iron");
        site.remake(HERE, CHEST, CHEST_RECEIPT, Outcome.APPLIED);
        assertEquals(List.of(CHEST, List.of()), List.of(world.stateAt(HERE), world.lying()));
        assertArrayEquals(spentData, world.data.get(HERE));
    }

    @Test
    void aBrokenChestThatWasLootedComesBackWithoutWhatWasTaken() {
        dataWithoutMissing = GOLD;
        leave("chest", "gold");
        site.remake(HERE, CHEST, CHEST_RECEIPT, Outcome.APPLIED);
        assertEquals(List.of(), world.lying());
        assertArrayEquals(GOLD, world.data.get(HERE));
    }

    @Test
    void whereTheHostCannotTakeSingleItemsOutItComesBackEmptyAndTheRestStaysLying() {
        leave("iron", "chest");
        site.remake(HERE, CHEST, receipt(GROUND, true, FULL, "gold", "iron", "chest", "chest"), Outcome.APPLIED);
        assertEquals(List.of(CHEST, List.of(stack("iron", 1))), List.of(world.stateAt(HERE), world.lying()));
        assertNull(world.data.get(HERE));
    }

    @Test
    void aBlockWhoseOwnItemWasTakenStaysGone() {
        leave("gold", "iron");
        site.remake(HERE, CHEST, CHEST_RECEIPT, Outcome.REFUSED);
        site.remake(HERE, STONE, receipt(GROUND, true, null, "cobblestone"), Outcome.REFUSED);
        // As a spawner would, and a shulker box, which drops itself even without loot.
        site.remake(HERE, CHEST, receipt(GROUND, true, FULL, "emerald"), Outcome.REFUSED);
        site.remake(HERE, CHEST, receipt(GROUND, false, FULL, "chest"), Outcome.REFUSED);
        assertEquals(List.of(0, 2), List.of(world.stateAt(HERE), world.items.size()));
    }

    @Test
    void aNamedChestIsNotRemadeFromAPlainOne() {
        Stack named = new Stack("minecraft:chest", "named", 1);
        byte[] ofNamed =
                Receipt.of(GROUND, true, GOLD, List.of(stack("gold", 1), named)).bytes();
        leave("chest");
        site.remake(HERE, CHEST, ofNamed, Outcome.REFUSED);
        world.spawn(GROUND, named);
        site.remake(HERE, CHEST, ofNamed, Outcome.APPLIED);
        assertEquals(List.of(stack("chest", 1)), world.lying());
    }

    @Test
    void aChestThatVanishedAndWasLootedComesBackEmpty() {
        leave("gold");
        site.remake(HERE, CHEST, receipt(GROUND, false, FULL, "gold", "iron"), Outcome.APPLIED);
        assertEquals(List.of(CHEST, List.of(stack("gold", 1))), List.of(world.stateAt(HERE), world.lying()));
        assertNull(world.data.get(HERE));
    }

    @Test
    void noItemIsTakenForABlockThatCannotBeRemade() {
        leave("stone", "oak_door");
        byte[] ofStone = receipt(GROUND, true, null, "stone");
        world.blocks.put(ABOVE, TORCH);
        site.remake(ABOVE, STONE, ofStone, Outcome.STALE);
        site.remake(WEST, STONE, ofStone, Outcome.UNLOADED);
        site.remake(HERE, DOOR_BOTTOM, receipt(GROUND, true, null, "oak_door"), Outcome.STALE);
        site.remake(
                HERE, STONE, new Receipt(Receipt.VERSION + 1, GROUND, true, null, List.of()).bytes(), Outcome.REFUSED);
        isRestoringRefused = true;
        site.remake(HERE, STONE, ofStone, Outcome.STALE);
        assertEquals(List.of(Map.of(ABOVE, TORCH), 2), List.of(world.blocks, world.items.size()));
    }

    @Test
    void exactlyWhatIsOwedIsTakenFromLikeItemsHoweverTheyAreStacked() {
        Stack named = new Stack("minecraft:coal", "named", 9);
        List.of(named, stack("coal", 2), stack("coal", 3), stack("coal", 4)).forEach(each -> world.spawn(GROUND, each));
        byte[] ofFour = Receipt.of(GROUND, true, null, List.of(stack("coal", 3), stack("coal", 1)))
                .bytes();
        site.remake(HERE, STONE, ofFour, Outcome.APPLIED);
        assertEquals(List.of(named, stack("coal", 1), stack("coal", 4)), world.lying());
        site.remake(
                ABOVE,
                STONE,
                Receipt.of(GROUND, true, null, List.of(stack("coal", 3), stack("coal", 3)))
                        .bytes(),
                Outcome.REFUSED);
    }

    @Test
    void dropsAreFoundWhereTheyCouldHaveScatteredOrFallenAndNoFarther() {
        byte[] ofStone = receipt(HERE, true, null, "stone");
        for (Pos reach : List.of(
                new Pos(11, 0, 0),
                new Pos(-12, 0, 0),
                new Pos(0, 11, 0),
                new Pos(0, -96, 0),
                new Pos(0, 0, 11),
                new Pos(0, 0, -12))) {
            Pos last = Geometry.offset(HERE, reach.x(), reach.y(), reach.z());
            world.blocks.clear();
            world.items.clear();
            world.spawn(
                    Geometry.offset(
                            last, Integer.signum(reach.x()), Integer.signum(reach.y()), Integer.signum(reach.z())),
                    stack("stone", 1));
            site.remake(HERE, STONE, ofStone, Outcome.REFUSED);
            world.spawn(last, stack("stone", 1));
            site.remake(HERE, STONE, ofStone, Outcome.APPLIED);
        }
    }

    @Test
    void aWornBlockIsMendedOnlyIfItIsStillThere() {
        world.blocks.putAll(Map.of(HERE, TORCH, ABOVE, STONE, GROUND, CHEST));
        Map.of(HERE, Outcome.APPLIED, ABOVE, Outcome.APPLIED, GROUND, Outcome.STALE, WEST, Outcome.UNLOADED)
                .forEach((pos, outcome) -> site.undo(new HistoryAction.Mend(0, TICKET, pos, TORCH, STONE), outcome));
        assertEquals(Map.of(HERE, STONE, ABOVE, STONE, GROUND, CHEST), world.blocks);
        isRestoringRefused = true;
        site.undo(new HistoryAction.Mend(0, TICKET, GROUND, CHEST, STONE), Outcome.STALE);
    }
}
