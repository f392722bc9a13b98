package dev.corbel.surroundings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.fake.FakeWorld;
import dev.corbel.protocol.DamageAction;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

final class InquiriesTest {
    private int lookCount;

    @Test
    void aServerThatFallsBehindKeepsNoMoreQuestionsThanTheLimitAndTakesMoreOnceItHasCaughtUp() {
        FakeWorld world = new FakeWorld() {
            @Override
            public float stacksAt(Pos pos) {
                lookCount++;
                return Float.NaN;
            }
        };
        EventBuffer events = new EventBuffer();
        Levels levels = new Levels(events, _ -> {});
        Level level = levels.open(world);
        Inquiries inquiries = new Inquiries(levels, events, (_, _, _, _) -> false);
        List<Pos> cells = Collections.nCopies(Inquiries.MAX_WAITING_CELLS / 2, new Pos(1, 1, 1));
        for (int round = 1; round <= 2; round++) {
            for (int i = 0; i < 5; i++) {
                inquiries.accept(level, new DamageAction.WantContents(level.number(), cells));
            }
            inquiries.answer(Deadline.NEVER);
            assertEquals(round * Inquiries.MAX_WAITING_CELLS, lookCount);
        }
    }
}
