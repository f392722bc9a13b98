package dev.corbel.fake;

import static dev.corbel.fake.FakeBlocks.TABLE;
import static dev.corbel.fake.FakeBlocks.state;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.host.Drop;
import dev.corbel.host.HostItem;
import dev.corbel.host.Stack;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Geometry;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A world in which broken blocks leave items, as in the game. A chest's data lists its contents, a torch or a sign
 * breaks with the block under it, and so does one half of a door with the other.
 */
public class LootWorld extends FakeWorld {
    public final List<Item> items = new ArrayList<>();
    private final List<List<Drop>> collectors = new ArrayList<>();

    public final class Item implements HostItem {
        private final Vec3 at;
        private Stack stack;

        Item(Vec3 at, Stack stack) {
            this.at = at;
            this.stack = stack;
        }

        @Override
        public Stack stack() {
            return stack;
        }

        @Override
        public void shrink(int count) {
            assertTrue(count > 0 && count <= stack.count(), count + " of " + stack);
            stack = new Stack(stack.item(), stack.components(), stack.count() - count);
            items.removeIf(item -> item.stack.count() == 0);
        }
    }

    public static Stack stack(String name, int count) {
        return new Stack("minecraft:" + name, "", count);
    }

    public void spawn(Pos pos, Stack stack) {
        items.add(new Item(Geometry.centre(pos), stack));
        collectors.forEach(drops -> drops.add(new Drop(Geometry.centre(pos), stack)));
    }

    public List<Stack> lying() {
        return items.stream().map(Item::stack).toList();
    }

    @Override
    public byte[] take(Pos pos) {
        int taken = stateAt(pos);
        byte[] own = super.take(pos);
        Pos above = Geometry.offset(pos, 0, 1, 0);
        if (!isReadOnly && List.of(state("torch"), state("oak_sign")).contains(stateAt(above))) {
            destroy(above, true);
        }
        BlockTable.OtherHalf other = TABLE.otherHalf(taken, pos);
        if (!isReadOnly && other != null && TABLE.arePair(taken, stateAt(other.pos()))) {
            destroy(other.pos(), true);
        }
        return own;
    }

    @Override
    public void drop(Pos pos, int state, byte[] bytes, boolean withLoot) {
        assertNotEquals(UNLOADED, stateAt(pos));
        BlockTable.OtherHalf other = TABLE.otherHalf(state, pos);
        if (withLoot && (other == null || !other.bearsLoot())) {
            spawn(pos, new Stack(TABLE.block(state).name(), "", 1));
        }
        if (bytes != null && TABLE.isSameBlock(state, state("chest"))) {
            Stream.of(new String(bytes, StandardCharsets.UTF_8).split(",", -1))
                    .forEach(name -> spawn(pos, stack(name, 1)));
        }
    }

    @Override
    public byte[] dataAt(Pos pos) {
        return data.get(pos);
    }

    @Override
    public List<Drop> collectDrops(Runnable step) {
        collectors.add(new ArrayList<>());
        step.run();
        return collectors.removeLast();
    }

    @Override
    public List<Item> items(Vec3 min, Vec3 max) {
        return items.stream()
                .filter(item -> item.at.x() >= min.x() && item.at.y() >= min.y() && item.at.z() >= min.z())
                .filter(item -> item.at.x() <= max.x() && item.at.y() <= max.y() && item.at.z() <= max.z())
                .toList();
    }
}
