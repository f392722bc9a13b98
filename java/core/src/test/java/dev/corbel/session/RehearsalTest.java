package dev.corbel.session;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.fake.FakeBlocks;
import dev.corbel.text.Messages;
import org.junit.jupiter.api.Test;

final class RehearsalTest {
    @Test
    void itRunsAsFarAsLandingBlocks() {
        assertTrue(Rehearsal.play(FakeBlocks.TABLE, Messages.load()) > 1000);
    }
}
