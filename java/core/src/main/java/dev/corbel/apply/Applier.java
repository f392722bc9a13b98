package dev.corbel.apply;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.Actor;
import dev.corbel.host.HostWorld;
import dev.corbel.protocol.CustodyAction;
import dev.corbel.protocol.Disposal;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Outcome;
import dev.corbel.protocol.Pos;
import dev.corbel.show.Effects;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Deadline;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Takes blocks out of the world and puts them back, in the engine's order, and holds them in between. Each action is
 * checked against the world as it is now. The engine bounds the queue, since it waits for answers.
 */
public final class Applier {
    private static final int AIR = 0;

    private final BlockTable table;
    private final Levels levels;
    private final EventBuffer events;
    private final Strays strays;
    private final Effects effects;
    private final Queue<CustodyAction> queue = new ArrayDeque<>();
    private final Map<Long, Kept> kept = new HashMap<>();

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Kept(Level level, Pos origin, int state, byte @Nullable [] data) {}

    public Applier(BlockTable table, Levels levels, EventBuffer events, Strays strays, Effects effects) {
        this.table = table;
        this.levels = levels;
        this.events = events;
        this.strays = strays;
        this.effects = effects;
    }

    public void accept(CustodyAction action) {
        queue.add(action);
    }

    public boolean isIdle() {
        return queue.isEmpty();
    }

    public void apply(Deadline deadline) {
        for (CustodyAction action = queue.poll(); action != null; action = deadline.hasPassed() ? null : queue.poll()) {
            Level level = levels.find(action.level());
            if (level == null) {
                continue;
            }
            switch (action) {
                case CustodyAction.Remove remove -> answer(level, remove);
                case CustodyAction.Land land -> {
                    Outcome outcome = land(level, land);
                    events.add(out -> Events.Custody.landed(out, level.number(), land.ticket(), outcome));
                }
                case CustodyAction.Release release -> {
                    Kept block = kept.remove(release.ticket());
                    if (block != null) {
                        drop(block, level.clamp(release.pos()), release.withLoot());
                    }
                }
            }
        }
    }

    /**
     * Ends every block that is held for a level, as the engine will not: each goes back where it stood, from the
     * bottom up, or drops there if that cell has been filled. One that the game throws at does not cost the rest.
     */
    public void giveBack(Level level) {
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

    private void answer(Level level, CustodyAction.Remove remove) {
        int found = level.contains(remove.pos()) ? level.world().stateAt(remove.pos()) : AIR;
        Outcome outcome = found == HostWorld.UNLOADED ? Outcome.UNLOADED : remove(level, remove, found);
        int state = found == HostWorld.UNLOADED ? remove.expected() : found;
        events.add(out -> Events.Custody.removed(out, level.number(), remove.ticket(), outcome, state));
    }

    private Outcome remove(Level level, CustodyAction.Remove remove, int found) {
        HostWorld world = level.world();
        Pos pos = remove.pos();
        if (!table.isSameBlock(found, remove.expected())) {
            return Outcome.STALE;
        }
        Actor actor = levels.actors().find(remove.actor());
        Outcome permission = permission(level, pos, found, actor);
        if (permission != Outcome.APPLIED) {
            return permission;
        }
        boolean travels = remove.disposal() == Disposal.KEEP && table.otherHalf(found, pos) == null;
        byte[] data = null;
        if (travels) {
            data = world.take(pos);
        } else if (remove.disposal() == Disposal.REFUND && (actor == null || !actor.isCreative())) {
            world.refund(pos);
        } else {
            destroy(level, pos, found, remove.disposal() == Disposal.KEEP || remove.disposal() == Disposal.DROP);
        }
        // Another mod can cancel the change itself, and keeping a block that still stands would make two of it.
        int left = world.stateAt(pos);
        if (left != HostWorld.UNLOADED && table.isSameBlock(left, found)) {
            return Outcome.REFUSED;
        }
        if (travels) {
            kept.put(remove.ticket(), new Kept(level, pos, found, data));
            return Outcome.APPLIED;
        }
        effects.shatter(level, pos, found);
        return remove.disposal() == Disposal.KEEP ? Outcome.BROKEN : Outcome.APPLIED;
    }

    /** Whether the whole of the block in that cell may be broken, which is told as {@code APPLIED}. */
    private Outcome permission(Level level, Pos pos, int state, @Nullable Actor actor) {
        HostWorld world = level.world();
        BlockTable.OtherHalf other = table.otherHalf(state, pos);
        if (other != null && !level.isLoaded(other.pos())) {
            return Outcome.UNLOADED;
        }
        boolean isAllowed = world.mayChange(pos, actor)
                && (other == null || !isHalfOf(level, other.pos(), state) || world.mayChange(other.pos(), actor));
        return isAllowed ? Outcome.APPLIED : Outcome.REFUSED;
    }

    /** The half that bears the loot goes first: the game would break it, with drops, on seeing the other go. */
    private void destroy(Level level, Pos pos, int state, boolean withLoot) {
        HostWorld world = level.world();
        BlockTable.OtherHalf other = table.otherHalf(state, pos);
        if (other == null || !isHalfOf(level, other.pos(), state)) {
            world.destroy(pos, withLoot);
            return;
        }
        Pos first = other.bearsLoot() ? other.pos() : pos;
        Pos second = other.bearsLoot() ? pos : other.pos();
        int secondState = world.stateAt(second);
        world.destroy(first, withLoot);
        if (world.stateAt(second) == secondState) {
            world.destroy(second, false);
        }
    }

    private boolean isHalfOf(Level level, Pos pos, int state) {
        int found = level.contains(pos) ? level.world().stateAt(pos) : HostWorld.UNLOADED;
        return found != HostWorld.UNLOADED && table.arePair(state, found);
    }

    private Outcome land(Level level, CustodyAction.Land land) {
        HostWorld world = level.world();
        Pos pos = land.pos();
        Kept block = kept.get(land.ticket());
        if (block == null) {
            throw new IllegalStateException("the engine landed a block that it was never given, at " + pos);
        }
        if (!level.contains(pos)) {
            return Outcome.STALE;
        }
        int found = world.stateAt(pos);
        if (found == HostWorld.UNLOADED) {
            return Outcome.UNLOADED;
        }
        boolean isFree = table.isFree(found);
        if (!isFree && !table.isSameBlock(found, land.crushed())) {
            return Outcome.STALE;
        }
        Outcome permission = permission(level, pos, found, levels.actors().find(land.actor()));
        if (permission != Outcome.APPLIED) {
            return permission;
        }
        if (!isFree || table.otherHalf(found, pos) != null) {
            destroy(level, pos, found, true);
        }
        boolean keepsData = table.isSameBlock(land.state(), block.state());
        try {
            if (!world.place(pos, settled(land.state(), found), keepsData ? block.data() : null)) {
                return Outcome.STALE;
            }
        } catch (RuntimeException thrown) {
            // A neighbour's update can throw after the block is in, and giving it back too would make two of it.
            if (table.isSameBlock(world.stateAt(pos), land.state())) {
                kept.remove(land.ticket());
            }
            throw thrown;
        }
        kept.remove(land.ticket());
        if (!keepsData && block.data() != null) {
            drop(block, pos, false);
        }
        return Outcome.APPLIED;
    }

    /** A block brings no water with it, takes up still water where it lands, and has left any other half behind. */
    private int settled(int state, int replaced) {
        boolean isInWater = table.block(replaced).name().equals("minecraft:water")
                && table.property(replaced, "level").equals("0");
        int settled = table.with(state, "waterlogged", Boolean.toString(isInWater));
        String type = table.property(settled, "type");
        return type.equals("left") || type.equals("right") ? table.with(settled, "type", "single") : settled;
    }

    private void drop(Kept block, Pos pos, boolean withLoot) {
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
