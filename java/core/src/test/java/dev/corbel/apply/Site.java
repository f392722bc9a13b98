package dev.corbel.apply;

import static dev.corbel.fake.FakeBlocks.TABLE;
import static dev.corbel.fake.FakeBlocks.state;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.corbel.bridge.Batches;
import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.fake.FakeWorld;
import dev.corbel.fake.LootWorld;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.CustodyAction;
import dev.corbel.protocol.Disposal;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.Outcome;
import dev.corbel.protocol.Pos;
import dev.corbel.show.Effects;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** All that changes blocks, on one world, with a test in the engine's place. */
final class Site {
    static final long TICKET = 7;
    static final Pos HERE = new Pos(20, 10, 20);
    static final Pos ABOVE = new Pos(20, 11, 20);
    static final Pos GROUND = new Pos(20, 2, 20);
    static final Pos WEST = new Pos(-1, 10, 20);
    static final Pos SKY = new Pos(20, 64, 20);
    static final int STONE = state("stone");
    static final int TORCH = state("torch");
    static final int CHEST = state("chest[type=single,waterlogged=false]");
    static final int DOOR_BOTTOM = state("oak_door[half=lower]");
    static final int DOOR_TOP = state("oak_door[half=upper]");
    static final byte[] GOLD = "gold".getBytes(StandardCharsets.UTF_8);

    final Levels levels;
    final Level level;
    final Strays strays = new Strays();
    final Effects effects = new Effects(TABLE);
    final Applier applier;
    final Undoer undoer;
    final Craters craters;
    Veto veto = (_, _, _, _) -> false;
    /** Apart from the block changes, which the level reports into a buffer of its own. */
    private final EventBuffer answers = new EventBuffer();

    Site(FakeWorld world) {
        EventBuffer changes = new EventBuffer();
        changes.open();
        answers.open();
        levels = new Levels(changes, _ -> {});
        level = levels.open(world);
        world.observer = level;
        applier = new Applier(
                TABLE,
                levels,
                answers,
                strays,
                effects,
                (in, pos, isLanding, actor) -> veto.forbids(in, pos, isLanding, actor));
        undoer = new Undoer(TABLE, answers, strays);
        craters = new Craters(TABLE, levels, answers);
        levels.leaveCratersTo(craters::explode);
    }

    void apply(CustodyAction action) {
        applier.accept(action);
        applier.apply(Deadline.NEVER);
    }

    void remove(Pos pos, int expected, Disposal disposal) {
        apply(new CustodyAction.Remove(0, TICKET, pos, expected, disposal, Cause.COLLAPSE, 0));
    }

    void land(Pos pos, int state, int crushed) {
        apply(new CustodyAction.Land(0, TICKET, pos, state, crushed, 0));
    }

    void release(Pos pos, boolean withLoot) {
        apply(new CustodyAction.Release(0, TICKET, pos, withLoot));
    }

    /** Puts a block there, and has it lifted. */
    void lift(Pos pos, int state, byte[] data) {
        level.world().place(pos, state, data);
        remove(pos, state, Disposal.KEEP);
        assertTold(removed(Outcome.APPLIED, state));
    }

    /** Runs one step of an undo, and checks its answer. */
    void undo(HistoryAction step, Outcome outcome) {
        switch (step) {
            case HistoryAction.Take take -> undoer.accept(level, take);
            case HistoryAction.PutBack putBack -> undoer.accept(level, putBack);
            case HistoryAction.Remake remake -> undoer.accept(level, remake);
            default -> undoer.accept(level, (HistoryAction.Mend) step);
        }
        undoer.apply(Deadline.NEVER);
        assertTold(out -> Events.History.done(out, 0, TICKET, outcome));
    }

    void remake(Pos pos, int state, byte[] receipt, Outcome outcome) {
        undo(new HistoryAction.Remake(0, TICKET, pos, state, receipt), outcome);
    }

    /** The engine has been told exactly this since the last call. */
    @SafeVarargs
    final void assertTold(Consumer<ByteBuffer>... events) {
        StringBuilder expected = new StringBuilder();
        for (Consumer<ByteBuffer> event : events) {
            expected.append(Batches.written(event));
        }
        assertEquals(expected.toString(), Batches.drain(answers));
    }

    static Consumer<ByteBuffer> removed(Outcome outcome, int found) {
        return out -> Events.Custody.removed(out, 0, TICKET, outcome, found);
    }

    static Consumer<ByteBuffer> landed(Outcome outcome) {
        return out -> Events.Custody.landed(out, 0, TICKET, outcome);
    }

    static Consumer<ByteBuffer> spilled(byte[] receipt) {
        return out -> Events.History.spilled(out, 0, TICKET, receipt);
    }

    static Consumer<ByteBuffer> collateral(Pos pos, int state, byte[] receipt) {
        return out -> Events.History.collateral(out, 0, TICKET, pos.x(), pos.y(), pos.z(), state, receipt);
    }

    /** With one of each of those items. */
    static byte[] receipt(Pos at, boolean withLoot, byte[] data, String... items) {
        return Receipt.of(
                        at,
                        withLoot,
                        data,
                        Stream.of(items).map(name -> LootWorld.stack(name, 1)).toList())
                .bytes();
    }
}
