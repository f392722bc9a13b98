package dev.corbel.apply;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.Drop;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Stack;
import dev.corbel.protocol.Blasted;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Blast;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Has the game break its crater, less the built blocks, and notes what each block dropped. The game heaps an
 * explosion's loot together, so it is given one kind of block at a time: then no ore is ever paid for with dirt.
 */
public final class Craters {
    private final BlockTable table;
    private final Levels levels;
    private final EventBuffer events;
    private final Receipts receipts;

    /** A block that has gone, and the items that are charged to it. */
    private static final class Debt {
        private final Pos pos;
        private final int state;
        private final List<Stack> drops = new ArrayList<>();
        private Pos dropsAt;

        Debt(Pos pos, int state) {
            this.pos = pos;
            this.state = state;
            this.dropsAt = pos;
        }

        void charge(Drop drop, int count) {
            dropsAt = Geometry.cell(drop.at());
            drops.add(new Stack(drop.stack().item(), drop.stack().components(), count));
        }
    }

    public Craters(BlockTable table, Levels levels, EventBuffer events) {
        this.table = table;
        this.levels = levels;
        this.events = events;
        this.receipts = new Receipts(table, events);
    }

    public void explode(Level level, Blast blast) {
        boolean isSheltering = level.shelter().holdsAgainst(blast.power(), blast.actor());
        boolean meetsSolid = false;
        Map<Object, List<Pos>> kinds = new LinkedHashMap<>();
        Map<Pos, byte[]> data = new HashMap<>();
        for (Pos pos : blast.crater()) {
            int state = level.stateAt(pos);
            boolean isBlock = state != HostWorld.UNLOADED && table.isBlock(state);
            meetsSolid |= isBlock && table.state(state).volume() > 0;
            if (isBlock && isSheltering && level.shelter().contains(pos)) {
                continue;
            }
            if (isBlock) {
                data.putAll(receipts.dataAround(level, pos));
            }
            // No two containers are of a kind.
            kinds.computeIfAbsent(data.containsKey(pos) ? pos : state, _ -> new ArrayList<>())
                    .add(pos);
        }

        List<Blasted> blasted = new ArrayList<>();
        kinds.values().forEach(cells -> breakKind(level, blast, cells, data, blasted));
        if ((meetsSolid || !blasted.isEmpty()) && Geometry.isSane(Geometry.centre(blast.centre()))) {
            report(level, blast, meetsSolid, blasted);
        }
    }

    /** To the blast model and to the history, in the same batch as the changes of the crater. */
    private void report(Level level, Blast blast, boolean meetsSolid, List<Blasted> blasted) {
        Pos at = blast.centre();
        int actor = levels.actors().numberOf(blast.actor());
        float power = blast.power() > 0 ? blast.power() : 0;
        if (meetsSolid && power > 0) {
            events.add(out -> Events.Damage.blast(out, level.number(), at.x(), at.y(), at.z(), power, actor));
        }
        events.add(out -> Events.History.cratered(out, level.number(), at.x(), at.y(), at.z(), power, actor, blasted));
    }

    private void breakKind(Level level, Blast blast, List<Pos> cells, Map<Pos, byte[]> data, List<Blasted> blasted) {
        List<Level.Replaced> replaced = new ArrayList<>();
        List<Drop> drops = level.world().collectDrops(() -> level.watch(replaced, () -> blast.breakCells(cells)));
        Map<Pos, Debt> debts = new LinkedHashMap<>();
        for (Level.Replaced change : replaced) {
            // TNT has been lit, not broken.
            boolean isLost = table.isBlock(change.before())
                    && !table.block(change.before()).name().equals("minecraft:tnt");
            if (isLost && table.isFree(change.after()) && !table.isSameBlock(change.before(), change.after())) {
                debts.putIfAbsent(change.pos(), new Debt(change.pos(), change.before()));
            }
        }
        if (drops != null) {
            share(drops, debts.values(), new HashSet<>(cells));
        }
        for (Debt debt : debts.values()) {
            byte[] receipt = drops == null
                    ? new byte[0]
                    : Receipt.of(debt.dropsAt, true, data.get(debt.pos), debt.drops)
                            .bytes();
            blasted.add(new Blasted(debt.pos, debt.state, receipt));
        }
    }

    /** A torch that has lost its wall drops in its own cell. All else is dealt out among the blocks of the kind. */
    private void share(List<Drop> drops, Collection<Debt> debts, Set<Pos> kind) {
        List<Debt> alike = new ArrayList<>();
        Map<Pos, Debt> attached = new LinkedHashMap<>();
        for (Debt debt : debts) {
            BlockTable.OtherHalf other = table.otherHalf(debt.state, debt.pos);
            if (other != null && other.bearsLoot()) {
                continue;
            }
            if (kind.contains(debt.pos)) {
                alike.add(debt);
            } else {
                attached.put(debt.pos, debt);
            }
        }
        List<Debt> bearers = alike.isEmpty() ? List.copyOf(attached.values()) : alike;
        int turn = 0;
        for (Drop drop : bearers.isEmpty() ? List.<Drop>of() : drops) {
            Debt own = attached.get(Geometry.cell(drop.at()));
            int count = drop.stack().count();
            if (own != null) {
                own.charge(drop, count);
                continue;
            }
            for (int left = Math.min(count, bearers.size()); left > 0; left--) {
                int part = count / left;
                bearers.get(turn++ % bearers.size()).charge(drop, part);
                count -= part;
            }
        }
    }
}
