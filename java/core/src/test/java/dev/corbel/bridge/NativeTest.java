package dev.corbel.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.protocol.Action;
import dev.corbel.protocol.ControlAction;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.ServerAction;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library's guard, against a bridge that misbehaves. */
final class NativeTest {
    @BeforeAll
    static void load(@TempDir Path folder) throws Exception {
        NativeLoader.load(folder);
    }

    @Test
    void aStaleHandleOrABadBufferThrows() {
        long handle = Native.open("");
        ByteBuffer events = EventBuffer.direct(16);
        ByteBuffer actions = EventBuffer.direct(16);
        assertThrows(RuntimeException.class, () -> Native.exchange(handle, events, 17, actions));
        assertThrows(RuntimeException.class, () -> Native.exchange(handle, ByteBuffer.allocate(16), 0, actions));
        assertTrue(Native.close(handle, 60_000));
        assertThrows(RuntimeException.class, () -> Native.exchange(handle, events, 0, actions));
        assertThrows(RuntimeException.class, () -> Native.close(handle, 0));
    }

    @Test
    void withNoTimeLeftABurstOfActionsIsSpreadOverAFewTicksInOrder(@TempDir Path store) {
        EventBuffer events = new EventBuffer();
        events.open();
        Engine engine = new Engine(store, events);
        List<Integer> asked = IntStream.range(0, 10_000).boxed().toList();
        asked.forEach(request -> events.add(out -> Events.Control.ask(out, 0, request)));
        List<Integer> answered = new ArrayList<>();
        List<Integer> counts = new ArrayList<>();
        Consumer<Action> receiver = action -> {
            if (action instanceof ControlAction.Controlled answer) {
                answered.add(answer.request());
            }
        };
        for (int tick = 0; tick < 40; tick++) {
            engine.exchange(receiver, () -> true);
            counts.add(answered.size());
            assertTrue(engine.await(Duration.ofMinutes(1)));
        }
        assertTrue(engine.close(Duration.ofMinutes(1)));
        assertTrue(counts.get(1) > 0 && counts.get(1) < asked.size() / 3, counts.toString());
        assertEquals(asked, answered);
        assertFalse(engine.hasUnreadActions());
    }

    @Test
    void actionsThatJoinABacklogKeepTheirOrderAlsoWhenTheyOutgrowTheBuffer(@TempDir Path store) {
        EventBuffer events = new EventBuffer();
        events.open();
        Engine engine = new Engine(store, events);
        int waveCount = 8;
        int waveSize = 50_000;
        int[] answeredCount = {0};
        Consumer<Action> receiver = action -> {
            if (action instanceof ControlAction.Controlled answer) {
                assertEquals(answeredCount[0]++, answer.request());
            }
        };
        try {
            for (int tick = 0; tick < 80; tick++) {
                IntStream.range(tick * waveSize, Math.min(tick + 1, waveCount) * waveSize)
                        .forEach(request -> events.add(out -> Events.Control.ask(out, 0, request)));
                engine.exchange(receiver, () -> true);
                assertTrue(engine.await(Duration.ofMinutes(1)));
            }
        } finally {
            assertTrue(engine.close(Duration.ofMinutes(1)));
        }
        assertEquals(waveCount * waveSize, answeredCount[0]);
    }

    @Test
    void anActionLargerThanTheBufferWaitsForTheBacklogBeforeItAndNothingIsLost(@TempDir Path store) {
        EventBuffer events = new EventBuffer();
        events.open();
        Engine engine = new Engine(store, events);
        int backlogCount = 10_000;
        IntStream.range(0, backlogCount).forEach(request -> events.add(out -> Events.Control.ask(out, 0, request)));
        // No file can have this name, and the refusal repeats it.
        String name = "z".repeat(3 << 20);
        List<Integer> answered = new ArrayList<>();
        Consumer<Action> receiver = action -> {
            if (action instanceof ControlAction.Controlled answer) {
                answered.add(answer.request());
            } else if (action instanceof ControlAction.Recording answer) {
                assertTrue(answer.file().contains(name));
                answered.add(answer.request());
            }
        };
        try {
            for (int tick = 0; tick < 60; tick++) {
                engine.exchange(receiver, () -> true);
                if (tick == 0) {
                    events.add(out -> Events.Control.record(out, 0, backlogCount, name));
                }
                assertTrue(engine.await(Duration.ofMinutes(1)));
            }
        } finally {
            assertTrue(engine.close(Duration.ofMinutes(1)));
        }
        assertIterableEquals(IntStream.rangeClosed(0, backlogCount).boxed().toList(), answered);
    }

    @Test
    void aMalformedBatchEndsTheEngineWithItsPlace(@TempDir Path store) {
        EventBuffer events = new EventBuffer();
        events.open();
        Engine engine = new Engine(store, events);
        events.add(out -> out.put(new byte[] {0, 99, 99}));
        List<Action> actions = new ArrayList<>();
        for (int tick = 0; tick < 5; tick++) {
            engine.exchange(actions::add, Deadline.NEVER);
            assertTrue(engine.await(Duration.ofMinutes(1)));
        }
        assertTrue(engine.close(Duration.ofMinutes(1)));
        assertEquals(1, actions.size());
        assertTrue(((ServerAction.Failed) actions.getFirst()).cause().contains("malformed batch at byte"));
    }
}
