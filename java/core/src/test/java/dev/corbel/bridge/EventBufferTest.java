package dev.corbel.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.fake.FakeWorld;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Outcome;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class EventBufferTest {
    private final EventBuffer events = new EventBuffer();
    private final Levels levels = new Levels(events, _ -> {});

    @BeforeEach
    void open() {
        events.open();
    }

    private ByteBuffer drain() {
        ByteBuffer copy = ByteBuffer.allocate(16 << 20);
        events.drain(batch -> copy.put(batch.flip()).position());
        return copy.flip();
    }

    private static ByteBuffer written(Consumer<ByteBuffer> writer) {
        ByteBuffer out = ByteBuffer.allocate(16 << 20).order(ByteOrder.LITTLE_ENDIAN);
        writer.accept(out);
        return out.flip();
    }

    private Level open(int number) {
        Level level = levels.open(new FakeWorld());
        assertEquals(number, level.number());
        drain();
        return level;
    }

    @Test
    void aFloodOfChangesLosesNothingElseAndIsOwnedUpToLast() {
        Level calm = open(0);
        Level flooded = open(1);
        for (int i = 0; i < 2 * EventBuffer.MAX_CHANGE_COUNT; i++) {
            flooded.blockChanged(i, 0, 0, 0, 1, Cause.COMMAND, null);
        }
        Consumer<ByteBuffer> others = out -> {
            Events.Custody.landed(out, 1, 77, Outcome.APPLIED);
            Events.Server.table(out, 0, new byte[4 << 20]);
        };
        events.add(others);
        calm.blockChanged(1, 2, 3, 0, 1, Cause.PLACE, null);
        assertEquals(List.of(true, false), List.of(flooded.isFlooded(), calm.isFlooded()));

        assertEquals(
                written(out -> {
                    for (int i = 0; i < EventBuffer.MAX_CHANGE_COUNT; i++) {
                        Events.World.blockChanged(out, 1, i, 0, 0, 0, 1, Cause.COMMAND, 0);
                    }
                    others.accept(out);
                    Events.World.blockChanged(out, 0, 1, 2, 3, 0, 1, Cause.PLACE, 0);
                    Events.World.changesLost(out, 1);
                }),
                drain());
        assertFalse(flooded.isFlooded());
        flooded.blockChanged(5, 0, 0, 0, 1, Cause.COMMAND, null);
        assertEquals(written(out -> Events.World.blockChanged(out, 1, 5, 0, 0, 0, 1, Cause.COMMAND, 0)), drain());
    }

    @Test
    void whatCorbelItselfBreaksIsSeenEvenInAFlood() {
        Level level = open(0);
        IntStream.rangeClosed(0, EventBuffer.MAX_CHANGE_COUNT)
                .forEach(i -> level.blockChanged(i, 0, 0, 0, 1, Cause.COMMAND, null));
        List<Level.Replaced> seen = new ArrayList<>();
        level.watch(seen, () -> {
            assertFalse(level.isFlooded());
            level.blockChanged(1, 2, 3, 1, 0, Cause.OTHER, null);
        });
        assertEquals(List.of(new Level.Replaced(new Pos(1, 2, 3), 1, 0)), seen);
        assertTrue(level.isFlooded());

        // Physics goes off in that tick, and a new engine starts.
        levels.fallSilent();
        events.close();
        events.open();
        levels.announce();
        assertFalse(level.isFlooded());
    }

    @Test
    void aWriterThatThrowsLeavesNoHalfOfARecord() {
        assertThrows(NullPointerException.class, () -> events.add(out -> Events.Server.table(out, 0, null)));
        assertEquals(0, drain().remaining());
    }

    @Test
    void recordsFromManyThreadsAreWholeAndNoneIsLost() {
        int count = 40_000;
        Level level = open(0);
        IntStream.range(0, 4)
                .mapToObj(_ -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 0; i < count / 4; i++) {
                                level.blockChanged(2, 3, 4, 5, 6, Cause.FIRE, null);
                            }
                        },
                        task -> Thread.ofPlatform().start(task)))
                .toList()
                .forEach(CompletableFuture::join);
        assertEquals(
                written(out -> IntStream.range(0, count)
                        .forEach(_ -> Events.World.blockChanged(out, 0, 2, 3, 4, 5, 6, Cause.FIRE, 0))),
                drain());
    }
}
