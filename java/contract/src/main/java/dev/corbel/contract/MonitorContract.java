package dev.corbel.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** The monitor's alerts reach operators, and nobody else, on every host. A host's tests extend it. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields before each test.
public abstract class MonitorContract extends Contract<Driver> {
    private static final long POLL_NANOS = 50_000_000;

    @Override
    final void setScene() {
        stage.layFloor();
        stage.buildGallows();
    }

    @Test
    final void onlyOperatorsHearOfABreachAndNoMoreOftenThanTheCapAllows() throws IOException {
        configure("\"blocksFallen\": 0, \"coolDownSeconds\": 0, \"engineMs\": 1000000");
        stage.command("help", false, "inspect");
        stage.startCollapse();
        stage.settle();
        passPolls();
        assertEquals(List.of(), alerts(), "the player is no operator");

        // Every tick takes longer than this, and the collapse has used up one alert of the hour's three.
        configure("\"engineMs\": 0, \"coolDownSeconds\": 0, \"maxAlertsPerHour\": 3");
        stage.tickUntil("the cap", () -> {
            LockSupport.parkNanos(POLL_NANOS / 10);
            return game.chat().contains("That is the last alert for this hour.");
        });
        passPolls();
        assertTrue(alerts().size() == 1 || alerts().size() == 2, alerts().toString());
        assertTrue(alerts().getFirst().endsWith("ms a tick, which is over the limit of 0.00. See /corbel perf."));
    }

    @Test
    final void anOperatorIsToldOfACollapseOverTheLimit() throws IOException {
        configure("\"blocksFallen\": 2, \"engineMs\": 1000000");
        stage.startCollapse();
        passPolls();
        String count = String.valueOf(Stage.GALLOWS_BLOCKS - 1);
        assertEquals(1, alerts().size(), alerts().toString());
        String told =
                "Corbel: [3-" + count + "] blocks have just fallen, which is over the limit of 2. See /corbel history.";
        assertTrue(alerts().getFirst().matches(told), alerts().getFirst());
    }

    private void configure(String settings) throws IOException {
        // With time to spare, a slow machine too removes the whole gallows between two polls.
        String limits = "\"limits\": {\"serverThreadMs\": 25}";
        Files.writeString(config(), "{" + limits + ", \"monitor\": {\"pollSeconds\": 0.05, " + settings + "}}");
        stage.command("reload", "Physics is on");
    }

    private void passPolls() {
        for (int i = 0; i < 30; i++) {
            LockSupport.parkNanos(POLL_NANOS / 10);
            stage.tick();
        }
    }

    private List<String> alerts() {
        return game.chat().stream().filter(line -> line.startsWith("Corbel: ")).toList();
    }
}
