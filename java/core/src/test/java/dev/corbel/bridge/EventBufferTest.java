package dev.corbel.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Outcome;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class EventBufferTest {
    private final EventBuffer events = new EventBuffer();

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

    @Test
    void aFloodOfChangesLosesNothingElseAndIsOwnedUpToLast() {
        for (int i = 0; i < 2 * EventBuffer.MAX_CHANGE_COUNT; i++) {
            events.addChange(3, i, 0, 0, 0, 1, Cause.COMMAND, 0);
        }
        Consumer<ByteBuffer> others = out -> {
            Events.Custody.landed(out, 3, 77, Outcome.APPLIED);
            Events.World.chunkUnloaded(out, 3, 1, 2);
            Events.Server.table(out, 0, new byte[4 << 20]);
        };
        events.add(others);
        assertEquals(List.of(true, false), List.of(events.isFlooded(3), events.isFlooded(0)));

        assertEquals(
                written(out -> {
                    for (int i = 0; i < EventBuffer.MAX_CHANGE_COUNT; i++) {
                        Events.World.blockChanged(out, 3, i, 0, 0, 0, 1, Cause.COMMAND, 0);
                    }
                    others.accept(out);
                    Events.World.changesLost(out, 3);
                }),
                drain());
        assertFalse(events.isFlooded(3));
        events.addChange(3, 5, 0, 0, 0, 1, Cause.COMMAND, 0);
        assertEquals(written(out -> Events.World.blockChanged(out, 3, 5, 0, 0, 0, 1, Cause.COMMAND, 0)), drain());
    }

    @Test
    void recordsFromManyThreadsAreWholeAndNoneIsLost() {
        int count = 40_000;
        IntStream.range(0, 4)
                .mapToObj(_ -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 0; i < count / 4; i++) {
                                events.addChange(1, 2, 3, 4, 5, 6, Cause.FIRE, 7);
                            }
                        },
                        task -> Thread.ofPlatform().start(task)))
                .toList()
                .forEach(CompletableFuture::join);
        assertEquals(
                written(out -> IntStream.range(0, count)
                        .forEach(_ -> Events.World.blockChanged(out, 1, 2, 3, 4, 5, 6, Cause.FIRE, 7))),
                drain());
    }
}
