package dev.corbel.run;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.protocol.Action;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** Questions that the engine has not answered yet. Each ends exactly once: answered, or given up. */
public final class Requests {
    static final int MAX_OPEN_COUNT = 256;
    /** Adopting a very large build takes minutes. */
    static final int PATIENCE_TICKS = 20 * 60 * 10;

    private final EventBuffer events;
    private final SequencedMap<Integer, Open> open = new LinkedHashMap<>();
    private int lastNumber;
    private long tick;

    private record Open(long tick, Consumer<Action> onAnswer, Runnable onSilence) {}

    Requests(EventBuffer events) {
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
        open.put(number, new Open(tick, answer -> onAnswer.accept(answerType.cast(answer)), onSilence));
    }

    /** Any action with a field named {@code request} is an answer, so a new one needs nothing here. False for any other. */
    boolean answer(Action action) {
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

    boolean isEmpty() {
        return open.isEmpty();
    }

    void tick() {
        tick++;
        while (!open.isEmpty() && tick - open.firstEntry().getValue().tick() > PATIENCE_TICKS) {
            open.pollFirstEntry().getValue().onSilence().run();
        }
    }

    void giveUp() {
        List<Open> unanswered = List.copyOf(open.values());
        open.clear();
        unanswered.forEach(request -> request.onSilence().run());
    }
}
