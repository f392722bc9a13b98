package dev.corbel.run;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.fake.FakeBlocks;
import dev.corbel.text.Messages;
import org.junit.jupiter.api.Test;

final class RehearsalTest {
    @Test
    void itRunsAsFarAsLandingBlocksAndTouchesNothingOfTheRealServer() {
        Messages messages = Messages.load();
        Supervisor supervisor = new Supervisor(null, messages);
        assertTrue(Rehearsal.play(supervisor, FakeBlocks.TABLE, messages) > 1000);
        assertTrue(supervisor.levels().all().isEmpty());
    }
}
