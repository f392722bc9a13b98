package dev.corbel.apply;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.Drop;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Stack;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notes what each of Corbel's steps breaks and drops, the attachments that the game breaks after it included. */
final class Receipts {
    private static final List<Pos> SELF_AND_FACES = List.of(
            new Pos(0, 0, 0),
            new Pos(0, 1, 0),
            new Pos(0, -1, 0),
            new Pos(1, 0, 0),
            new Pos(-1, 0, 0),
            new Pos(0, 0, 1),
            new Pos(0, 0, -1));

    private final BlockTable table;
    private final EventBuffer events;

    /** The block that a step is about, if that ends broken. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Broken(boolean withLoot, byte @Nullable [] data) {}

    Receipts(BlockTable table, EventBuffer events) {
        this.table = table;
        this.events = events;
    }

    /** For a step that takes the block in that cell out whole. */
    void lifting(Level level, long ticket, Pos pos, Runnable step) {
        note(level, ticket, pos, null, dataAround(level, pos), true, step);
    }

    /** For a step that breaks the block in that cell. */
    void breaking(Level level, long ticket, Pos pos, boolean withLoot, Runnable step) {
        Map<Pos, byte[]> data = dataAround(level, pos);
        note(level, ticket, pos, new Broken(withLoot, data.get(pos)), data, true, step);
    }

    /** For a step that places a block there, and may crush what is in the cell. */
    void landing(Level level, long ticket, Pos pos, Runnable step) {
        note(level, ticket, pos, null, dataAround(level, pos), false, step);
    }

    /** For a step that drops a kept block there. */
    void release(Level level, long ticket, Pos pos, Broken broken, Runnable step) {
        note(level, ticket, pos, broken, Map.of(), true, step);
    }

    /** A sign that the game breaks after its wall is gone before anyone can ask for its text. */
    Map<Pos, byte[]> dataAround(Level level, Pos centre) {
        Map<Pos, byte[]> data = Map.of();
        for (Pos offset : SELF_AND_FACES) {
            Pos pos = Geometry.offset(centre, offset.x(), offset.y(), offset.z());
            int state = level.stateAt(pos);
            byte[] own = state != HostWorld.UNLOADED && table.block(state).blockEntity()
                    ? level.world().dataAt(pos)
                    : null;
            if (own != null) {
                data = new HashMap<>(data);
                data.put(pos, own);
            }
        }
        return data;
    }

    private void note(
            Level level,
            long ticket,
            Pos pos,
            @Nullable Broken broken,
            Map<Pos, byte[]> data,
            boolean isCellOwn,
            Runnable step) {
        List<Level.Replaced> replaced = new ArrayList<>();
        List<Drop> drops = level.world().collectDrops(() -> level.watch(replaced, step));
        if (drops == null) {
            return;
        }
        replaced.removeIf(change -> (isCellOwn && change.pos().equals(pos))
                || table.isSameBlock(change.before(), change.after())
                || !table.isBlock(change.before())
                || !(table.isFree(change.after()) || change.pos().equals(pos)));
        if (broken == null && replaced.isEmpty()) {
            return;
        }

        // Every item is charged to some block, so that none can be remade while its loot stays in the world.
        Map<Pos, List<Stack>> owed = new LinkedHashMap<>();
        if (broken != null) {
            owed.put(pos, new ArrayList<>());
        }
        replaced.forEach(change -> owed.put(change.pos(), new ArrayList<>()));
        for (Drop drop : drops) {
            owed.entrySet().stream()
                    .filter(cell -> bearsLoot(cell.getKey(), replaced, pos))
                    .min(Comparator.comparingDouble(
                            cell -> Geometry.distance(Geometry.centre(cell.getKey()), drop.at())))
                    .ifPresent(cell -> cell.getValue().add(drop.stack()));
        }
        if (broken != null) {
            List<Stack> own = owed.getOrDefault(pos, List.of());
            if (broken.withLoot() || broken.data() != null || !own.isEmpty()) {
                byte[] receipt =
                        Receipt.of(pos, broken.withLoot(), broken.data(), own).bytes();
                events.add(out -> Events.History.spilled(out, level.number(), ticket, receipt));
            }
        }
        for (Level.Replaced change : replaced) {
            Pos at = change.pos();
            byte[] receipt = Receipt.of(at, true, data.get(at), owed.getOrDefault(at, List.of()))
                    .bytes();
            events.add(out -> Events.History.collateral(
                    out, level.number(), ticket, at.x(), at.y(), at.z(), change.before(), receipt));
        }
    }

    /** False for the half of a door or a bed that is remade along with the other, which gives the item. */
    private boolean bearsLoot(Pos cell, List<Level.Replaced> replaced, Pos own) {
        for (Level.Replaced change : replaced) {
            BlockTable.OtherHalf other = table.otherHalf(change.before(), change.pos());
            boolean isTheOtherHalf =
                    other != null && cell.equals(own) && other.pos().equals(own);
            if (other != null && (other.bearsLoot() ? change.pos().equals(cell) : isTheOtherHalf)) {
                return false;
            }
        }
        return true;
    }
}
