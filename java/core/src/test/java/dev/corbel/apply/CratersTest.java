package dev.corbel.apply;

import static dev.corbel.apply.Site.ABOVE;
import static dev.corbel.apply.Site.CHEST;
import static dev.corbel.apply.Site.DOOR_BOTTOM;
import static dev.corbel.apply.Site.DOOR_TOP;
import static dev.corbel.apply.Site.GOLD;
import static dev.corbel.apply.Site.HERE;
import static dev.corbel.apply.Site.SKY;
import static dev.corbel.apply.Site.STONE;
import static dev.corbel.apply.Site.TORCH;
import static dev.corbel.apply.Site.WEST;
import static dev.corbel.apply.Site.receipt;
import static dev.corbel.fake.FakeBlocks.TABLE;
import static dev.corbel.fake.FakeBlocks.state;
import static dev.corbel.fake.LootWorld.stack;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.corbel.fake.FakeWorld;
import dev.corbel.fake.LootWorld;
import dev.corbel.protocol.Blasted;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.SectionPos;
import dev.corbel.protocol.WorldAction;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The game breaks its own crater, less what is built, and each block is charged with drops of its own kind. */
final class CratersTest {
    private static final float POWER = 4;

    private final LootWorld world = new LootWorld();
    private final Site site = new Site(world);

    private static Pos cell(int x) {
        return new Pos(x, 1, 1);
    }

    /** As the game does it: like loot is heaped together, in the cell of the first block that gave any. */
    private void explode(Pos centre, float power, Pos... crater) {
        site.level.explode(centre, power, null, List.of(crater), cells -> {
            List<Pos> stones =
                    cells.stream().filter(pos -> world.stateAt(pos) == STONE).toList();
            for (Pos pos : cells) {
                int state = world.stateAt(pos);
                if (state > 0) {
                    world.destroy(pos, state != STONE && state != state("tnt") && TABLE.isBlock(state));
                }
            }
            if (!stones.isEmpty()) {
                world.spawn(stones.getFirst(), stack("coal", 2 * stones.size() - 1));
            }
        });
    }

    private static Consumer<ByteBuffer> blast(float power) {
        return out -> Events.Damage.blast(out, 0, HERE.x(), HERE.y(), HERE.z(), power, 0);
    }

    private static Consumer<ByteBuffer> cratered(float power, Blasted... blocks) {
        return out -> Events.History.cratered(out, 0, HERE.x(), HERE.y(), HERE.z(), power, 0, List.of(blocks));
    }

    private static Blasted stone(Pos pos, Pos heap, int coalCount) {
        return new Blasted(
                pos,
                STONE,
                Receipt.of(heap, true, null, List.of(stack("coal", coalCount))).bytes());
    }

    @Test
    void aHeapIsDealtOutAmongTheBlocksOfItsKindAndNoneOfItIsLeftOver() {
        world.blocks.putAll(Map.of(cell(1), STONE, cell(2), state("beehive"), cell(3), STONE, cell(4), STONE));
        explode(HERE, POWER, cell(1), cell(2), cell(3), cell(4));
        site.assertTold(
                blast(POWER),
                cratered(
                        POWER,
                        stone(cell(1), cell(1), 1),
                        stone(cell(3), cell(1), 2),
                        stone(cell(4), cell(1), 2),
                        new Blasted(cell(2), state("beehive"), receipt(cell(2), true, null, "beehive"))));
    }

    @Test
    void eachChestIsChargedWithItsOwnContents() {
        byte[] iron = "iron".getBytes(StandardCharsets.UTF_8);
        world.place(cell(1), CHEST, GOLD);
        world.place(cell(2), CHEST, iron);
        explode(HERE, POWER, cell(1), cell(2));
        site.assertTold(
                blast(POWER),
                cratered(
                        POWER,
                        new Blasted(cell(1), CHEST, receipt(cell(1), true, GOLD, "chest", "gold")),
                        new Blasted(cell(2), CHEST, receipt(cell(2), true, iron, "chest", "iron"))));
    }

    @Test
    void aTorchThatLosesItsBlockIsChargedWithItselfAlone() {
        world.blocks.putAll(Map.of(HERE, STONE, ABOVE, TORCH));
        explode(HERE, POWER, HERE);
        site.assertTold(
                blast(POWER),
                cratered(POWER, stone(HERE, HERE, 1), new Blasted(ABOVE, TORCH, receipt(ABOVE, true, null, "torch"))));
    }

    @Test
    void aDoorThatLosesItsTopIsChargedToItsBottom() {
        world.blocks.putAll(Map.of(HERE, DOOR_BOTTOM, ABOVE, DOOR_TOP));
        site.level.explode(HERE, POWER, null, List.of(ABOVE), _ -> {
            world.set(ABOVE, 0, Cause.EXPLOSION);
            world.set(HERE, 0, Cause.EXPLOSION);
            world.spawn(ABOVE, stack("oak_door", 1));
        });
        site.assertTold(
                blast(POWER),
                cratered(
                        POWER,
                        new Blasted(ABOVE, DOOR_TOP, receipt(ABOVE, true, null)),
                        new Blasted(HERE, DOOR_BOTTOM, receipt(ABOVE, true, null, "oak_door"))));
    }

    @Test
    void litTntAndWhatOnlyChangesAreNotOwed() {
        world.blocks.putAll(
                Map.of(cell(1), state("tnt"), cell(2), state("water"), cell(3), STONE, cell(4), state("tall_grass")));
        site.level.explode(HERE, POWER, null, List.of(cell(1)), _ -> {
            Map.of(1, "air", 2, "air", 3, "bedrock", 4, "tall_grass[half=upper]")
                    .forEach((x, after) -> world.set(cell(x), state(after), Cause.EXPLOSION));
            world.spawn(cell(1), stack("gunpowder", 1));
        });
        site.assertTold(blast(POWER), cratered(POWER));
    }

    @Test
    void builtBlocksAreLeftToTheBlastModelUnlessTheBlastIsTooStrongForIt() {
        long[] words = new long[64];
        words[(1 << 8 | 1 << 4) / 64] = 1L << (1 << 4 | 1);
        site.level.chunkLoaded(0, 0);
        site.level.shelter().accept(new WorldAction.Sheltering(0, POWER, false, List.of()));
        site.level.accept(new WorldAction.Sheltered(0, new SectionPos(0, 0, 0), words));
        world.blocks.putAll(Map.of(cell(1), STONE, cell(2), STONE));
        explode(HERE, POWER, cell(1), cell(2));
        site.assertTold(blast(POWER), cratered(POWER, stone(cell(2), cell(2), 1)));
        assertEquals(STONE, world.stateAt(cell(1)));
        explode(HERE, 2 * POWER, cell(1));
        assertEquals(0, world.stateAt(cell(1)));
    }

    @Test
    void theBlastModelHearsOnlyOfABlastWithPowerThatMeetsSomethingSolid() {
        world.blocks.put(cell(1), state("water"));
        explode(HERE, POWER, cell(1), cell(2), WEST, SKY);
        site.assertTold();

        world.blocks.put(cell(1), TORCH);
        explode(HERE, POWER, cell(1));
        site.assertTold(cratered(POWER, new Blasted(cell(1), TORCH, receipt(cell(1), true, null, "torch"))));

        for (float power : List.of(0f, -1f, Float.NaN)) {
            world.blocks.put(cell(1), STONE);
            explode(HERE, power, cell(1));
            site.assertTold(cratered(0, stone(cell(1), cell(1), 1)));
        }

        world.blocks.put(cell(1), STONE);
        explode(new Pos(Integer.MAX_VALUE, 0, 0), POWER, cell(1));
        site.assertTold();
    }

    @Test
    void aHostThatCannotTellWhatDroppedLeavesAnEmptyReceipt() {
        FakeWorld blind = new FakeWorld();
        Site other = new Site(blind);
        blind.blocks.put(HERE, STONE);
        other.level.explode(HERE, POWER, null, List.of(HERE), _ -> blind.destroy(HERE, true));
        other.assertTold(blast(POWER), cratered(POWER, new Blasted(HERE, STONE, new byte[0])));
    }
}
