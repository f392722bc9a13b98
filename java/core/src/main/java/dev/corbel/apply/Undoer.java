package dev.corbel.apply;

import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.HostWorld;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.Outcome;
import dev.corbel.protocol.Pos;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Level;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out the steps of an undo. An admin has asked for it, so claims do not apply. The engine bounds the queue. */
public final class Undoer {
    /** Properties that stand for items, which a player can take out of rubble or put into it. */
    private static final List<String> AMOUNTS = List.of("honey_level", "level", "bites", "charges", "layers");

    private final BlockTable table;
    private final EventBuffer events;
    private final Hold hold;
    private final Queue<Step> queue = new ArrayDeque<>();

    private record Step(Level level, long number, Supplier<Outcome> work) {}

    /** The data that a block is remade with, and the step that takes its drops out of the world. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Makings(byte @Nullable [] data, Runnable takeAway) {
        static final Makings FREE = new Makings(null, () -> {});
    }

    public Undoer(BlockTable table, EventBuffer events, Strays strays) {
        this.table = table;
        this.events = events;
        this.hold = new Hold(table, strays);
    }

    public void accept(Level level, HistoryAction.Take take) {
        queue.add(new Step(level, take.step(), () -> take(level, take)));
    }

    public void accept(Level level, HistoryAction.PutBack putBack) {
        queue.add(new Step(level, putBack.step(), () -> putBack(level, putBack)));
    }

    public void accept(Level level, HistoryAction.Remake remake) {
        queue.add(new Step(level, remake.step(), () -> remake(level, remake)));
    }

    public void accept(Level level, HistoryAction.Mend mend) {
        queue.add(new Step(level, mend.step(), () -> mend(level, mend)));
    }

    public boolean isIdle() {
        return queue.isEmpty();
    }

    public void apply(Deadline deadline) {
        for (Step next = queue.poll(); next != null; next = deadline.hasPassed() ? null : queue.poll()) {
            Step step = next;
            Outcome outcome = step.work().get();
            events.add(out -> Events.History.done(out, step.level().number(), step.number(), outcome));
        }
    }

    /** Rubble that was taken and not yet put back goes where it lay. */
    public void giveBack(Level level) {
        queue.removeIf(step -> step.level().equals(level));
        hold.giveBack(level);
    }

    private Outcome take(Level level, HistoryAction.Take take) {
        HostWorld world = level.world();
        int found = level.stateAt(take.pos());
        if (found == HostWorld.UNLOADED) {
            return Outcome.UNLOADED;
        }
        if (!table.isSameBlock(found, take.expected())) {
            return Outcome.STALE;
        }
        byte[] data = world.take(take.pos());
        if (table.isSameBlock(world.stateAt(take.pos()), found)) {
            return Outcome.REFUSED;
        }
        hold.keep(take.step(), new Hold.Kept(level, take.pos(), found, data));
        return Outcome.APPLIED;
    }

    private Outcome putBack(Level level, HistoryAction.PutBack putBack) {
        Hold.Kept block = hold.find(putBack.step());
        if (block == null) {
            throw new IllegalStateException("the engine put back a block that it never took, at " + putBack.pos());
        }
        hold.end(putBack.step());
        if (whetherFree(level, putBack.pos()) == Outcome.APPLIED
                && level.world().restore(putBack.pos(), withAmountsOf(block.state(), putBack.state()), block.data())) {
            return Outcome.APPLIED;
        }
        hold.drop(block, block.origin(), true);
        return Outcome.STALE;
    }

    /** The state that a block had where it stood, holding no more and no less than its rubble does. */
    private int withAmountsOf(int rubble, int original) {
        if (!table.isSameBlock(rubble, original)) {
            return original;
        }
        int state = original;
        for (String name : AMOUNTS) {
            state = table.with(state, name, table.property(rubble, name));
        }
        String type = table.property(rubble, "type");
        boolean isDoubleSlab =
                type.equals("double") || table.property(state, "type").equals("double");
        return isDoubleSlab ? table.with(state, "type", type) : state;
    }

    private Outcome remake(Level level, HistoryAction.Remake remake) {
        HostWorld world = level.world();
        int state = remake.state();
        BlockTable.OtherHalf other = table.otherHalf(state, remake.pos());
        if (other != null && other.bearsLoot()) {
            return Outcome.APPLIED;
        }
        Outcome room = whetherFree(level, remake.pos());
        room = room == Outcome.APPLIED && other != null ? whetherFree(level, other.pos()) : room;
        if (room != Outcome.APPLIED) {
            return room;
        }

        Makings makings = remake.receipt().length == 0
                ? Makings.FREE
                : gather(world, remake.pos(), state, Receipt.read(remake.receipt()));
        if (makings == null) {
            return Outcome.REFUSED;
        }
        byte[] data = makings.data();
        if (!world.restore(remake.pos(), state, data == null ? null : world.dataOnceBroken(data))) {
            return Outcome.STALE;
        }
        makings.takeAway().run();
        if (other != null) {
            world.restore(other.pos(), table.otherHalfState(state), null);
        }
        return Outcome.APPLIED;
    }

    /** Null if the block's own loot is gone. Contents that are gone are only missing from their container. */
    private @Nullable Makings gather(HostWorld world, Pos pos, int state, Receipt receipt) {
        if (receipt.version() != Receipt.VERSION) {
            return null;
        }
        Receipt.Found found = receipt.findDrops(world);
        byte[] data = receipt.blockData();
        if (found.missing().isEmpty()) {
            return new Makings(data, found.takeAway());
        }
        byte[] rest = data == null ? null : world.dataWithout(pos, state, data, found.missing());
        if (rest != null) {
            return new Makings(rest, found.takeAway());
        }
        // Where the host cannot take single items out, the container returns empty and the rest stays lying.
        String name = table.block(state).name();
        if (receipt.isOfContainer(name)) {
            Receipt.Found own = receipt.emptied(name).findDrops(world);
            return own.missing().isEmpty() ? new Makings(null, own.takeAway()) : null;
        }
        boolean hasDroppedItself =
                receipt.drops().stream().anyMatch(drop -> drop.item().equals(name));
        return receipt.withLoot() || hasDroppedItself ? null : Makings.FREE;
    }

    private Outcome mend(Level level, HistoryAction.Mend mend) {
        int found = level.stateAt(mend.pos());
        if (found == HostWorld.UNLOADED) {
            return Outcome.UNLOADED;
        }
        // A claim may have kept it as it was.
        boolean isMended = found == mend.state()
                || (found == mend.expected() && level.world().restore(mend.pos(), mend.state(), null));
        return isMended ? Outcome.APPLIED : Outcome.STALE;
    }

    private Outcome whetherFree(Level level, Pos pos) {
        int found = level.stateAt(pos);
        return found == HostWorld.UNLOADED ? Outcome.UNLOADED : table.isFree(found) ? Outcome.APPLIED : Outcome.STALE;
    }
}
