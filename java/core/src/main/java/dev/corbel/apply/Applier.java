package dev.corbel.apply;

import dev.corbel.bridge.Deadline;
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
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.ArrayDeque;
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
    private final Hold hold;
    private final Receipts receipts;
    private final Veto veto;
    private final Effects effects;
    private final Queue<CustodyAction> queue = new ArrayDeque<>();
    private long refusedCount;

    public Applier(BlockTable table, Levels levels, EventBuffer events, Strays strays, Effects effects, Veto veto) {
        this.table = table;
        this.levels = levels;
        this.events = events;
        this.hold = new Hold(table, strays);
        this.receipts = new Receipts(table, events);
        this.veto = veto;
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
            boolean isRefused = refusedCount-- > 0;
            Level level = levels.find(action.level());
            if (level == null) {
                continue;
            }
            switch (action) {
                case CustodyAction.Remove remove -> answer(level, remove, isRefused);
                case CustodyAction.Land land -> {
                    Outcome outcome = land(level, land);
                    events.add(out -> Events.Custody.landed(out, level.number(), land.ticket(), outcome));
                }
                case CustodyAction.Release release -> release(level, release);
            }
        }
    }

    public void giveBack(Level level) {
        hold.giveBack(level);
    }

    /** For the stop command. While it is on, and for all that was queued by its end, a removal is answered as stale. */
    public void refuseRemovals(boolean isOn) {
        refusedCount = isOn ? Long.MAX_VALUE : queue.size();
    }

    private void release(Level level, CustodyAction.Release release) {
        Hold.Kept block = hold.find(release.ticket());
        if (block != null) {
            hold.end(release.ticket());
            Pos pos = level.clamp(release.pos());
            Runnable drop = () -> hold.drop(block, pos, release.withLoot());
            // Loot that waits for a chunk is not in the world yet, so it could not be taken back.
            if (level.isLoaded(pos)) {
                receipts.release(
                        level, release.ticket(), pos, new Receipts.Broken(release.withLoot(), block.data()), drop);
            } else {
                drop.run();
            }
        }
    }

    private void answer(Level level, CustodyAction.Remove remove, boolean isRefused) {
        int found = level.contains(remove.pos()) ? level.world().stateAt(remove.pos()) : AIR;
        Outcome outcome = found == HostWorld.UNLOADED
                ? Outcome.UNLOADED
                : isRefused ? Outcome.STALE : remove(level, remove, found);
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
        Outcome permission = permission(level, pos, found, actor, false);
        if (permission != Outcome.APPLIED) {
            return permission;
        }
        boolean travels = remove.disposal() == Disposal.KEEP && table.otherHalf(found, pos) == null;
        boolean withLoot = remove.disposal() == Disposal.KEEP || remove.disposal() == Disposal.DROP;
        if (travels) {
            receipts.lifting(
                    level,
                    remove.ticket(),
                    pos,
                    () -> hold.keep(remove.ticket(), new Hold.Kept(level, pos, found, world.take(pos))));
        } else if (remove.disposal() == Disposal.REFUND && (actor == null || !actor.isCreative())) {
            if (table.otherHalf(found, pos) == null) {
                world.refund(pos);
            } else {
                // Beside a refund for one half, the game would drop the loot of the other.
                destroy(level, pos, found, true);
            }
        } else {
            receipts.breaking(level, remove.ticket(), pos, withLoot, () -> destroy(level, pos, found, withLoot));
        }
        // Another mod can cancel the change itself, and keeping a block that still stands would make two of it.
        int left = world.stateAt(pos);
        if (left != HostWorld.UNLOADED && table.isSameBlock(left, found)) {
            hold.end(remove.ticket());
            return Outcome.REFUSED;
        }
        if (travels) {
            return Outcome.APPLIED;
        }
        effects.shatter(level, pos, found);
        return remove.disposal() == Disposal.KEEP ? Outcome.BROKEN : Outcome.APPLIED;
    }

    /** Whether the whole of the block in that cell may be broken, which is told as {@code APPLIED}. */
    private Outcome permission(Level level, Pos pos, int state, @Nullable Actor actor, boolean isLanding) {
        HostWorld world = level.world();
        BlockTable.OtherHalf other = table.otherHalf(state, pos);
        if (other != null && !level.isLoaded(other.pos())) {
            return Outcome.UNLOADED;
        }
        boolean isAllowed = world.mayChange(pos, actor)
                && !veto.forbids(level, pos, isLanding, actor)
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
        int found = level.stateAt(pos);
        return found != HostWorld.UNLOADED && table.arePair(state, found);
    }

    private Outcome land(Level level, CustodyAction.Land land) {
        HostWorld world = level.world();
        Pos pos = land.pos();
        Hold.Kept block = hold.find(land.ticket());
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
        Outcome permission = permission(level, pos, found, levels.actors().find(land.actor()), true);
        if (permission != Outcome.APPLIED) {
            return permission;
        }
        if (!isFree || table.otherHalf(found, pos) != null) {
            receipts.landing(level, land.ticket(), pos, () -> destroy(level, pos, found, true));
        }
        boolean keepsData = table.isSameBlock(land.state(), block.state());
        try {
            if (!world.place(pos, hold.settled(land.state(), found), keepsData ? block.data() : null)) {
                return Outcome.STALE;
            }
        } catch (RuntimeException thrown) {
            // A neighbour's update can throw after the block is in, and giving it back too would make two of it.
            if (table.isSameBlock(world.stateAt(pos), land.state())) {
                hold.end(land.ticket());
            }
            throw thrown;
        }
        hold.end(land.ticket());
        if (!keepsData && block.data() != null) {
            hold.drop(block, pos, false);
        }
        return Outcome.APPLIED;
    }
}
