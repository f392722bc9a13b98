package dev.corbel.command;

import dev.corbel.host.HostPlayer;
import dev.corbel.host.Sender;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The destructive command that each sender has last typed and not yet confirmed. */
final class Confirmations {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Map<String, Waiting> bySender = new HashMap<>();

    private record Waiting(Consumer<Call> deed, long sinceNanos) {
        boolean hasLapsed() {
            return System.nanoTime() - sinceNanos > PATIENCE.toNanos();
        }
    }

    void put(Sender sender, Consumer<Call> deed) {
        bySender.values().removeIf(Waiting::hasLapsed);
        bySender.put(key(sender), new Waiting(deed, System.nanoTime()));
    }

    Optional<Consumer<Call>> take(Sender sender) {
        return Optional.ofNullable(bySender.remove(key(sender)))
                .filter(waiting -> !waiting.hasLapsed())
                .map(Waiting::deed);
    }

    private static String key(Sender sender) {
        HostPlayer player = sender.player();
        return player == null ? "" : player.uuid().toString();
    }
}
