package dev.corbel.bridge;

import dev.corbel.protocol.Action;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Questions that the engine has not answered yet. Each ends exactly once: answered, or given up. */
public final class Requests {
    private static final int MAX_OPEN_COUNT = 256;
    /** Adopting a very large build takes minutes. */
    private static final int PATIENCE_TICKS = 20 * 60 * 10;

    private final EventBuffer events;
    private final SequencedMap<Integer, Open> open = new LinkedHashMap<>();
    private int lastNumber;
    private long tick;
    private @Nullable Errand current;

    private record Open(long tick, Consumer<Action> onAnswer, Runnable onSilence) {}

    /** Some work, the questions that it asks, and those that their answers lead to. */
    private final class Errand {
        private final Runnable onEnd;
        private int openCount = 1;

        Errand(Runnable onEnd) {
            this.onEnd = onEnd;
        }

        void finishPart(Runnable part) {
            Errand outer = current;
            current = this;
            try {
                part.run();
            } finally {
                current = outer;
                if (--openCount == 0) {
                    onEnd.run();
                }
            }
        }
    }

    public Requests(EventBuffer events) {
        this.events = events;
    }

    /** The question writes its event with the number that it is given. The answer comes in a later tick. */
    public <T extends Action> void ask(
            ObjIntConsumer<ByteBuffer> question, Class<T> answerType, Consumer<T> onAnswer, Runnable onSilence) {
        if (open.size() == MAX_OPEN_COUNT) {
            onSilence.run();
            return;
        }
        int number = ++lastNumber;
        events.add(out -> question.accept(out, number));
        Errand errand = current;
        if (errand != null) {
            errand.openCount++;
        }
        Consumer<Runnable> end = errand == null ? Runnable::run : errand::finishPart;
        open.put(
                number,
                new Open(
                        tick,
                        answer -> end.accept(() -> onAnswer.accept(answerType.cast(answer))),
                        () -> end.accept(onSilence)));
    }

    /** Runs the work, and the last step once every question that it has led to has ended. */
    public void follow(Runnable work, Runnable onEnd) {
        new Errand(onEnd).finishPart(work);
    }

    /** Any action with a field named {@code request} is an answer, so a new one needs nothing here. False for any other. */
    public boolean answer(Action action) {
        int number;
        try {
            number = (int) action.getClass().getMethod("request").invoke(action);
        } catch (ReflectiveOperationException noSuchField) {
            return false;
        }
        Open request = open.remove(number);
        if (request != null) {
            request.onAnswer().accept(action);
        }
        return true;
    }

    public boolean isEmpty() {
        return open.isEmpty();
    }

    public void tick() {
        tick++;
        while (!open.isEmpty() && tick - open.firstEntry().getValue().tick() > PATIENCE_TICKS) {
            open.pollFirstEntry().getValue().onSilence().run();
        }
    }

    public void giveUp() {
        List<Open> unanswered = List.copyOf(open.values());
        open.clear();
        unanswered.forEach(request -> request.onSilence().run());
    }
}
