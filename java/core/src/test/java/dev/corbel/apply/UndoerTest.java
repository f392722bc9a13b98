package dev.corbel.apply;

import static dev.corbel.fake.FakeBlocks.TABLE;
import static dev.corbel.fake.FakeBlocks.state;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.fake.FakeWorld;
import dev.corbel.host.HostItem;
import dev.corbel.host.Stack;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.Deadline;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class UndoerTest {
    private static final Pos ORIGIN = new Pos(1, 10, 1);
    private static final Pos GROUND = new Pos(1, 2, 1);
    private static final int CHEST = state("chest[type=single,waterlogged=false]");
    private static final byte[] DATA = "gold and iron".getBytes(StandardCharsets.UTF_8);
    private static final byte[] SPENT = "gold and iron, but no experience".getBytes(StandardCharsets.UTF_8);
    private static final Stack OWN = new Stack("minecraft:chest", "", 1);
    private static final Stack GOLD = new Stack("minecraft:gold_ingot", "", 1);
    private static final Stack IRON = new Stack("minecraft:iron_ingot", "", 1);

    private final List<Stack> lying = new ArrayList<>();
    private final FakeWorld world = new FakeWorld() {
        @Override
        public List<Item> items(Vec3 min, Vec3 max) {
            return lying.stream().map(stack -> new Item(stack, lying)).toList();
        }

        @Override
        public byte[] dataOnceBroken(byte[] data) {
            return SPENT;
        }
    };
    private final EventBuffer events = new EventBuffer();
    private final Level level = new Levels(events, _ -> {}).open(world);
    private final Undoer undoer = new Undoer(TABLE, events, new Strays());

    private record Item(Stack stack, List<Stack> lying) implements HostItem {
        @Override
        public void shrink(int count) {
            assertEquals(stack.count(), count);
            lying.remove(stack);
        }
    }

    private int moveBack(String rubble, String original) {
        world.blocks.clear();
        world.blocks.put(GROUND, state(rubble));
        undoer.accept(level, new HistoryAction.Take(0, 1, GROUND, state(original)));
        undoer.accept(level, new HistoryAction.PutBack(0, 1, ORIGIN, state(original)));
        undoer.apply(Deadline.NEVER);
        return world.stateAt(ORIGIN);
    }

    private void remakeChestFrom(Stack... left) {
        lying.addAll(List.of(left));
        byte[] receipt =
                Receipt.of(GROUND, true, DATA, List.of(OWN, GOLD, IRON)).bytes();
        undoer.accept(level, new HistoryAction.Remake(0, 1, ORIGIN, CHEST, receipt));
        undoer.apply(Deadline.NEVER);
    }

    @Test
    void rubbleGoesBackInItsOldPoseWithoutWhatWasTakenOutOfIt() {
        assertEquals(state("oak_slab[type=top]"), moveBack("oak_slab[type=bottom]", "oak_slab[type=top]"));
        assertEquals(state("oak_slab[type=bottom]"), moveBack("oak_slab[type=bottom]", "oak_slab[type=double]"));
        assertEquals(state("beehive[honey_level=0]"), moveBack("beehive[honey_level=0]", "beehive[honey_level=5]"));
    }

    @Test
    void aBrokenChestComesBackFullIfNothingWasTaken() {
        remakeChestFrom(OWN, GOLD, IRON);
        assertEquals(List.of(CHEST, List.of()), List.of(world.stateAt(ORIGIN), lying));
        assertArrayEquals(SPENT, world.data.get(ORIGIN));
    }

    @Test
    void aBrokenChestThatWasLootedComesBackEmptyAndTheRestStaysLying() {
        remakeChestFrom(OWN, IRON);
        assertEquals(List.of(CHEST, List.of(IRON)), List.of(world.stateAt(ORIGIN), lying));
        assertNull(world.data.get(ORIGIN));
    }

    @Test
    void aBrokenChestWhoseOwnItemWasTakenStaysGone() {
        remakeChestFrom(GOLD, IRON);
        assertEquals(List.of(0, List.of(GOLD, IRON)), List.of(world.stateAt(ORIGIN), lying));
    }
}
