package dev.corbel.session;

import dev.corbel.bridge.Engine;
import dev.corbel.protocol.Census;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** For tests, the demo and benchmarks. It is no part of the public interface, and no command reaches it. */
public final class Probe {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Supervisor supervisor;

    public Probe(Supervisor supervisor) {
        this.supervisor = supervisor;
    }

    public boolean isRunning() {
        return supervisor.session() != null;
    }

    /** Called after each tick, it keeps the engine in step with the server however busy the machine is. */
    public void awaitEngine() {
        supervisor.guard(session -> session.engine().await(PATIENCE));
    }

    /** The answer comes in a later tick, or never if physics is off. */
    public void askCensus(Consumer<Census> onAnswer) {
        supervisor.guard(session -> session.askCensus(onAnswer, () -> {}));
    }

    /** Whether the server's side has nothing left to apply or to draw. */
    public boolean isApplierIdle() {
        Session session = supervisor.session();
        return session == null || session.isIdle();
    }

    public int pictureCount() {
        Session session = supervisor.session();
        return session == null ? 0 : session.pictureCount();
    }

    /** Null while physics is off. */
    public @Nullable Engine engine() {
        Session session = supervisor.session();
        return session == null ? null : session.engine();
    }

    public void injectPanic(Engine.PanicSite site) {
        supervisor.guard(session -> session.engine().injectPanic(site));
    }
}
