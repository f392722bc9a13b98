package dev.corbel.apply;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.Actor;
import dev.corbel.protocol.DamageAction;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Holding;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Deadline;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Tells the engine, cell by cell, where it may do harm and how full containers are. The engine bounds the queue, since
 * it waits for answers.
 */
public final class Inquiries {
    /** Cells that are looked at between two looks at the clock, and in any tick. */
    private static final int STEP_CELLS = 16;

    private final Levels levels;
    private final EventBuffer events;
    private final Veto veto;
    private final Queue<Inquiry> queue = new ArrayDeque<>();

    private record Inquiry(Level level, Iterator<Pos> cells, Consumer<Pos> look, Consumer<ByteBuffer> answer) {}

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
        queue.add(new Inquiry(level, ask.cells().iterator(), look, answer));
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
        queue.add(new Inquiry(level, want.cells().iterator(), look, answer));
    }

    public void answer(Deadline deadline) {
        for (Inquiry first = queue.peek(); first != null; first = deadline.hasPassed() ? null : queue.peek()) {
            if (!first.level().equals(levels.find(first.level().number()))) {
                queue.remove();
                continue;
            }
            for (int i = 0; i < STEP_CELLS && first.cells().hasNext(); i++) {
                first.look().accept(first.cells().next());
            }
            if (!first.cells().hasNext()) {
                events.add(queue.remove().answer());
            }
        }
    }

    private static boolean isThere(Level level, Pos pos) {
        return level.contains(pos) && level.isLoaded(pos);
    }
}
