package dev.corbel.surroundings;

import dev.corbel.apply.Veto;
import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.Actor;
import dev.corbel.host.HostWorld;
import dev.corbel.protocol.DamageAction;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Holding;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/** Tells the engine, cell by cell, where it may do harm and how full containers are. */
public final class Inquiries {
    /** Further questions get no answer. The engine takes that as a refusal, and asks about containers again. */
    static final int MAX_WAITING_CELLS = 1 << 19;

    /** Cells that are looked at between two looks at the clock, and in any tick. */
    private static final int STEP_CELLS = 16;

    private final Levels levels;
    private final EventBuffer events;
    private final Veto veto;
    private final Queue<Inquiry> queue = new ArrayDeque<>();
    private int waitingCells;

    private record Inquiry(
            Level level, int cellCount, Iterator<Pos> cells, Consumer<Pos> look, Consumer<ByteBuffer> answer) {}

    public Inquiries(Levels levels, EventBuffer events, Veto veto) {
        this.levels = levels;
        this.events = events;
        this.veto = veto;
    }

    public void accept(Level level, DamageAction.AskLeave ask) {
        Actor actor = levels.actors().find(ask.actor());
        List<Pos> refused = new ArrayList<>();
        Consumer<Pos> look = pos -> {
            if (!isThere(level, pos)
                    || !level.world().mayChange(pos, actor)
                    || veto.forbids(level, pos, false, actor)) {
                refused.add(pos);
            }
        };
        Consumer<ByteBuffer> answer = out -> Events.Damage.leave(out, level.number(), ask.question(), refused);
        add(level, ask.cells(), look, answer);
    }

    public void accept(Level level, DamageAction.WantContents want) {
        List<Holding> holdings = new ArrayList<>();
        Consumer<Pos> look = pos -> {
            float stacks = isThere(level, pos) ? level.world().stacksAt(pos) : Float.NaN;
            if (Float.isFinite(stacks)) {
                holdings.add(new Holding(pos, stacks));
            }
        };
        Consumer<ByteBuffer> answer = out -> Events.Damage.contents(out, level.number(), holdings);
        add(level, want.cells(), look, answer);
    }

    private void add(Level level, List<Pos> cells, Consumer<Pos> look, Consumer<ByteBuffer> answer) {
        if (cells.size() <= MAX_WAITING_CELLS - waitingCells) {
            waitingCells += cells.size();
            queue.add(new Inquiry(level, cells.size(), cells.iterator(), look, answer));
        }
    }

    public void answer(Deadline deadline) {
        for (Inquiry first = queue.peek(); first != null; first = deadline.hasPassed() ? null : queue.peek()) {
            if (!first.level().equals(levels.find(first.level().number()))) {
                waitingCells -= queue.remove().cellCount();
                continue;
            }
            for (int i = 0; i < STEP_CELLS && first.cells().hasNext(); i++) {
                first.look().accept(first.cells().next());
            }
            if (!first.cells().hasNext()) {
                waitingCells -= queue.remove().cellCount();
                events.add(first.answer());
            }
        }
    }

    private static boolean isThere(Level level, Pos pos) {
        return level.stateAt(pos) != HostWorld.UNLOADED;
    }
}
