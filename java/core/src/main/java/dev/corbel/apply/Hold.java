package dev.corbel.apply;

import dev.corbel.host.HostWorld;
import dev.corbel.protocol.Pos;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Level;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Blocks that are out of the world, with their data, each under the engine's number for it. */
final class Hold {
    private final BlockTable table;
    private final Strays strays;
    private final Map<Long, Kept> kept = new HashMap<>();

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Kept(Level level, Pos origin, int state, byte @Nullable [] data) {}

    Hold(BlockTable table, Strays strays) {
        this.table = table;
        this.strays = strays;
    }

    void keep(long number, Kept block) {
        kept.put(number, block);
    }

    @Nullable
    Kept find(long number) {
        return kept.get(number);
    }

    void end(long number) {
        kept.remove(number);
    }

    /**
     * Ends every block that is held for a level, as the engine will not: each goes back where it stood, from the
     * bottom up, or drops there if that cell has been filled. One that the game throws at does not cost the rest.
     */
    void giveBack(Level level) {
        List<Map.Entry<Long, Kept>> held = kept.entrySet().stream()
                .filter(entry -> entry.getValue().level().equals(level))
                .map(entry -> Map.entry(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingInt(
                        entry -> entry.getValue().origin().y()))
                .toList();
        RuntimeException failure = null;
        for (Map.Entry<Long, Kept> entry : held) {
            kept.remove(entry.getKey());
            try {
                putBack(entry.getValue());
            } catch (RuntimeException thrown) {
                failure = thrown;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private void putBack(Kept block) {
        HostWorld world = block.level().world();
        int found = world.stateAt(block.origin());
        boolean isFree = found != HostWorld.UNLOADED && table.isFree(found);
        if (!isFree || !world.place(block.origin(), settled(block.state(), found), block.data())) {
            drop(block, block.origin(), true);
        }
    }

    /** A block brings no water with it, takes up still water where it lands, and has left any other half behind. */
    int settled(int state, int replaced) {
        boolean isInWater = table.block(replaced).name().equals("minecraft:water")
                && table.property(replaced, "level").equals("0");
        int settled = table.with(state, "waterlogged", Boolean.toString(isInWater));
        String type = table.property(settled, "type");
        return type.equals("left") || type.equals("right") ? table.with(settled, "type", "single") : settled;
    }

    void drop(Kept block, Pos pos, boolean withLoot) {
        if (!withLoot && block.data() == null) {
            return;
        }
        Level level = block.level();
        Pos at = level.isLoaded(pos) ? pos : block.origin();
        if (level.isLoaded(at)) {
            level.world().drop(at, block.state(), block.data(), withLoot);
        } else {
            strays.add(level, at, table.describe(block.state()), block.data(), withLoot);
        }
    }
}
