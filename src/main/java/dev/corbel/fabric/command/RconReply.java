package dev.corbel.fabric.command;

import dev.corbel.fabric.Guard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The game answers RCON as soon as a command returns, which is before the engine has answered. This keeps the RCON client's
 * own thread waiting for the rest.
 */
public final class RconReply {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final int MAX_LINES = 1000;
    /** One for each RCON client whose command the server is about to run. */
    private static final Queue<RconReply> EXPECTED = new ConcurrentLinkedQueue<>();

    private final String command;
    private final Thread client = Thread.currentThread();
    private final List<String> lines = new ArrayList<>();
    private boolean isUnanswered;
    private boolean isSent;

    private RconReply(String command) {
        this.command = command.strip();
    }

    /** On the RCON client's thread. The game runs the command on its own, and returns what has been said by its end. */
    public static String around(String command, Supplier<String> game) {
        RconReply reply = new RconReply(command);
        EXPECTED.add(reply);
        String early;
        try {
            early = game.get();
        } finally {
            EXPECTED.remove(reply);
        }
        return reply.await(early);
    }

    /** Null if no client is waiting for this input, or if one would have to wait on the server's own thread. */
    static @Nullable RconReply claim(String input) {
        for (RconReply reply : EXPECTED) {
            if (reply.command.endsWith(input.strip()) && !reply.client.equals(Thread.currentThread())) {
                // Two clients may have sent the same words, and each is to have one answer.
                EXPECTED.remove(reply);
                reply.expectAnswer();
                return reply;
            }
        }
        return null;
    }

    private synchronized void expectAnswer() {
        isUnanswered = true;
    }

    synchronized void add(String line) {
        if (isSent || lines.size() == MAX_LINES) {
            Guard.LOG.info("[Rcon] {}", line);
        } else {
            lines.add(line);
        }
    }

    synchronized void answered() {
        isUnanswered = false;
        notifyAll();
    }

    private synchronized String await(String early) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (isUnanswered && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        if (isUnanswered) {
            lines.add("Corbel is still working on this. The rest of its answer goes to the server's log.");
        }
        isSent = true;
        if (!early.isEmpty()) {
            lines.addFirst(early);
        }
        return String.join("\n", lines);
    }
}
