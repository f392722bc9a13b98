package dev.corbel.apply;

import static dev.corbel.apply.Site.ABOVE;
import static dev.corbel.apply.Site.CHEST;
import static dev.corbel.apply.Site.DOOR_BOTTOM;
import static dev.corbel.apply.Site.DOOR_TOP;
import static dev.corbel.apply.Site.GOLD;
import static dev.corbel.apply.Site.GROUND;
import static dev.corbel.apply.Site.HERE;
import static dev.corbel.apply.Site.SKY;
import static dev.corbel.apply.Site.STONE;
import static dev.corbel.apply.Site.TORCH;
import static dev.corbel.apply.Site.collateral;
import static dev.corbel.apply.Site.landed;
import static dev.corbel.apply.Site.receipt;
import static dev.corbel.apply.Site.removed;
import static dev.corbel.apply.Site.spilled;
import static dev.corbel.fake.FakeBlocks.state;
import static dev.corbel.fake.LootWorld.stack;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.corbel.fake.LootWorld;
import dev.corbel.host.Stack;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Disposal;
import dev.corbel.protocol.Outcome;
import dev.corbel.protocol.Pos;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every item that a step drops is charged to one block, so that an undo can take it back. */
final class ReceiptsTest {
    private final LootWorld world = new LootWorld();
    private final Site site = new Site(world);

    @Test
    void aChestAndTheSignOnItAreEachChargedWithTheirOwnAndComeBackForIt() {
        byte[] text = "Keep out".getBytes(StandardCharsets.UTF_8);
        world.place(HERE, CHEST, GOLD);
        world.place(ABOVE, state("oak_sign"), text);
        site.remove(HERE, CHEST, Disposal.DROP);
        byte[] ofChest = receipt(HERE, true, GOLD, "chest", "gold");
        byte[] ofSign = receipt(ABOVE, true, text, "oak_sign");
        site.assertTold(
                spilled(ofChest), collateral(ABOVE, state("oak_sign"), ofSign), removed(Outcome.APPLIED, CHEST));

        site.remake(HERE, CHEST, ofChest, Outcome.APPLIED);
        site.remake(ABOVE, state("oak_sign"), ofSign, Outcome.APPLIED);
        assertEquals(List.of(), world.lying());
        assertArrayEquals(GOLD, world.data.get(HERE));
        assertArrayEquals(text, world.data.get(ABOVE));
    }

    @Test
    void aTorchThatLosesALiftedBlockIsCharged() {
        world.blocks.putAll(Map.of(HERE, STONE, ABOVE, TORCH));
        site.remove(HERE, STONE, Disposal.KEEP);
        site.assertTold(collateral(ABOVE, TORCH, receipt(ABOVE, true, null, "torch")), removed(Outcome.APPLIED, STONE));
    }

    @Test
    void whatALandingCrushesIsCharged() {
        site.lift(HERE, STONE, null);
        world.blocks.put(GROUND, TORCH);
        site.land(GROUND, STONE, TORCH);
        site.assertTold(collateral(GROUND, TORCH, receipt(GROUND, true, null, "torch")), landed(Outcome.APPLIED));
    }

    @Test
    void aBlockThatVanishesOwesNothingButItsContents() {
        world.blocks.put(HERE, STONE);
        site.remove(HERE, STONE, Disposal.VANISH);
        site.assertTold(removed(Outcome.APPLIED, STONE));
        world.place(HERE, CHEST, GOLD);
        site.remove(HERE, CHEST, Disposal.VANISH);
        site.assertTold(spilled(receipt(HERE, false, GOLD, "gold")), removed(Outcome.APPLIED, CHEST));
    }

    @Test
    void aReleaseIsChargedWhereItDropsWithinTheWorld() {
        site.lift(HERE, CHEST, GOLD);
        site.release(SKY, true);
        site.assertTold(spilled(receipt(site.level.clamp(SKY), true, GOLD, "chest", "gold")));
        site.lift(HERE, STONE, null);
        site.release(GROUND, false);
        site.assertTold();
        assertEquals(List.of(stack("chest", 1), stack("gold", 1)), world.lying());
    }

    @Test
    void aDoorIsChargedToItsLowerHalfWhicheverBrokeAndComesBackWholeForOneItem() {
        byte[] ofBottom = receipt(HERE, true, null, "oak_door");
        byte[] ofTop = receipt(ABOVE, true, null);
        Map<Pos, Integer> door = Map.of(HERE, DOOR_BOTTOM, ABOVE, DOOR_TOP);
        world.blocks.putAll(door);
        site.remove(HERE, DOOR_BOTTOM, Disposal.DROP);
        site.assertTold(spilled(ofBottom), collateral(ABOVE, DOOR_TOP, ofTop), removed(Outcome.APPLIED, DOOR_BOTTOM));

        site.remake(ABOVE, DOOR_TOP, ofTop, Outcome.APPLIED);
        assertEquals(0, world.stateAt(ABOVE));
        site.remake(HERE, DOOR_BOTTOM, ofBottom, Outcome.APPLIED);
        assertEquals(List.of(door, List.of()), List.of(world.blocks, world.lying()));

        site.remove(ABOVE, DOOR_TOP, Disposal.DROP);
        site.assertTold(spilled(ofTop), collateral(HERE, DOOR_BOTTOM, ofBottom), removed(Outcome.APPLIED, DOOR_TOP));
    }

    @Test
    void anItemThatDropsFromTheUpperHalfOfADoorIsChargedToTheLowerAllTheSame() {
        LootWorld high = new LootWorld() {
            @Override
            public void spawn(Pos pos, Stack stack) {
                super.spawn(ABOVE, stack);
            }
        };
        Site other = new Site(high);
        byte[] ofBottom = receipt(HERE, true, null, "oak_door");
        byte[] ofTop = receipt(ABOVE, true, null);
        high.blocks.putAll(Map.of(HERE, DOOR_BOTTOM, ABOVE, DOOR_TOP));
        other.remove(HERE, DOOR_BOTTOM, Disposal.DROP);
        other.assertTold(spilled(ofBottom), collateral(ABOVE, DOOR_TOP, ofTop), removed(Outcome.APPLIED, DOOR_BOTTOM));
        high.blocks.putAll(Map.of(HERE, DOOR_BOTTOM, ABOVE, DOOR_TOP));
        other.remove(ABOVE, DOOR_TOP, Disposal.DROP);
        other.assertTold(spilled(ofTop), collateral(HERE, DOOR_BOTTOM, ofBottom), removed(Outcome.APPLIED, DOOR_TOP));
    }

    @Test
    void neighboursThatOnlyReactAreNotTakenForBroken() {
        Map<Pos, List<String>> reactions = Map.of(
                new Pos(1, 1, 1), List.of("tall_grass[half=lower]", "tall_grass[half=upper]"),
                new Pos(2, 1, 1), List.of("air", "water[level=1]"),
                new Pos(3, 1, 1), List.of("water[level=1]", "air"),
                new Pos(4, 1, 1), List.of("stone", "bedrock"));
        LootWorld lively = new LootWorld() {
            @Override
            public byte[] take(Pos pos) {
                reactions.forEach((at, states) -> set(at, state(states.getLast()), Cause.OTHER));
                return super.take(pos);
            }
        };
        reactions.forEach((at, states) -> lively.blocks.put(at, state(states.getFirst())));
        new Site(lively).lift(HERE, STONE, null);
    }
}
