package dev.corbel.session;

import dev.corbel.apply.Strays;
import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.Engine;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.bridge.Requests;
import dev.corbel.files.ConfigFiles;
import dev.corbel.mods.PublicPhysics;
import dev.corbel.protocol.Action;
import dev.corbel.protocol.Census;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Incident;
import dev.corbel.protocol.ServerAction;
import dev.corbel.show.Alerts;
import dev.corbel.show.Guides;
import dev.corbel.text.Messages;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of one engine, from its start to its stop or its failure. Its methods throw, and its owner catches. */
public final class Session {
    private static final Logger LOG = LoggerFactory.getLogger("Corbel");
    private static final Duration START_PATIENCE = Duration.ofSeconds(60);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(20);
    private static final Duration ABANDON_PATIENCE = Duration.ofMillis(500);

    private final BlockTable table;
    private final Engine engine;
    private final EventBuffer events;
    private final Levels levels;
    private final Requests requests;
    private final Router router;
    private final Alerts alerts;
    private @Nullable Settings settings;
    private boolean isDrained;
    private boolean isSaveUntold;

    /** The engine has ended itself, and has said why. */
    static final class EngineFailure extends RuntimeException {
        EngineFailure(String cause) {
            super(cause, null, false, false);
        }
    }

    Session(
            Path storeFolder,
            BlockTable table,
            EventBuffer events,
            Levels levels,
            Strays strays,
            Messages messages,
            PublicPhysics api) {
        this.table = table;
        this.events = events;
        this.levels = levels;
        this.requests = new Requests(events);
        this.router = new Router(table, levels, events, strays, requests, messages, api);
        this.alerts = new Alerts(messages, levels);
        this.engine = new Engine(storeFolder, events);
    }

    public Requests requests() {
        return requests;
    }

    public Settings settings() {
        return Objects.requireNonNull(settings, "a session is started before anyone else sees it");
    }

    public BlockTable table() {
        return table;
    }

    public Guides guides() {
        return router.guides();
    }

    /** Whoever last switched trial mode is told of each trial, beside the log. */
    public void watchTrials(Consumer<Incident> watcher) {
        router.watchTrials(watcher);
    }

    public void refuseRemovals(boolean isOn) {
        router.refuseRemovals(isOn);
    }

    public int pictureCount() {
        return router.pictureCount();
    }

    /** True if no action is waiting for its turn, and no picture is drawn. */
    public boolean isIdle() {
        return !engine.hasUnreadActions() && router.isIdle();
    }

    public Engine engine() {
        return engine;
    }

    public void askCensus(Consumer<Census> onAnswer, Runnable onSilence) {
        requests.ask(
                (out, request) -> Events.Server.askCensus(out, 0, request),
                ServerAction.Counted.class,
                counted -> onAnswer.accept(counted.census()),
                onSilence);
    }

    /** Waits for the engine, which has a table to read and a store to open. */
    void start(Path configFolder) {
        events.open();
        sendTable(table);
        requests.ask(
                (out, request) -> Events.Server.askDefaults(out, 0, request),
                ServerAction.Defaults.class,
                defaults -> {
                    settings =
                            new Settings(new ConfigFiles(configFolder, defaults.config(), defaults.schema()), requests);
                    settings.reload(_ -> {}, () -> {});
                    levels.announce();
                },
                () -> {});
        if (!exchangeUntil(requests::isEmpty, START_PATIENCE)) {
            throw new EngineFailure("the engine did not start within " + START_PATIENCE.toSeconds() + " s");
        }
    }

    void sendTable(BlockTable table) {
        byte[] json = table.toJson();
        events.add(out -> Events.Server.table(out, 0, json));
    }

    void tick(long startNanos) {
        exchange(Router.readingDeadline(startNanos, settings().current()));
        router.work(startNanos, settings().current());
    }

    /** The engine cannot run without time passing for it, so it runs only for as long as something waits. */
    void idle(long startNanos) {
        if (!requests.isEmpty() || isSaveUntold || events.isFillingUp()) {
            Deadline end = Deadline.at(startNanos + settings().current().applyBudgetUs() * 1000L);
            exchange(end);
            router.idle(end);
        }
    }

    void saved() {
        events.add(out -> Events.Server.saved(out, 0));
        isSaveUntold = true;
    }

    void leave(Level level) {
        router.leave(level);
    }

    /** Lands what is in the air, saves, and closes the engine. {@link #end} must follow. */
    void stop() {
        stop(STOP_PATIENCE);
    }

    void stop(Duration landingPatience) {
        events.add(out -> Events.Server.stopping(out, 0));
        if (!exchangeUntil(() -> isDrained, landingPatience)) {
            LOG.warn("Not everything landed in time for the stop. The rest is put back where it stood.");
        }
        levels.all().forEach(router::leave);
        saved();
        // Nothing more is applied: a late landing would be of a block that has been put back.
        exchange(Deadline.NEVER);
        if (!engine.await(STOP_PATIENCE)) {
            throw new EngineFailure("the engine did not finish saving within " + STOP_PATIENCE.toSeconds() + " s");
        }
        // What the engine has to say about that save, such as a full disk.
        exchange(Deadline.NEVER);
        if (!engine.close(STOP_PATIENCE)) {
            throw new EngineFailure("the engine did not close within " + STOP_PATIENCE.toSeconds() + " s");
        }
    }

    /** Lets go of everything, whatever state it is in. A step that fails does not keep the others from running. */
    void end() {
        levels.fallSilent();
        events.close();
        for (Level level : List.copyOf(levels.all())) {
            attempt(() -> router.leave(level));
        }
        attempt(() -> engine.close(ABANDON_PATIENCE));
        attempt(requests::giveUp);
    }

    private static void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | LinkageError error) {
            LOG.warn("A step of switching physics off has failed too.", error);
        }
    }

    private boolean exchangeUntil(BooleanSupplier isDone, Duration patience) {
        long end = System.nanoTime() + patience.toNanos();
        while (true) {
            exchange(Deadline.NEVER);
            router.finishWork();
            if (isDone.getAsBoolean()) {
                return true;
            }
            long left = end - System.nanoTime();
            if (left <= 0 || !engine.await(Duration.ofNanos(left))) {
                return false;
            }
        }
    }

    private void exchange(Deadline deadline) {
        levels.beginTick();
        isSaveUntold = false;
        engine.exchange(this::receive, deadline);
        requests.tick();
    }

    private void receive(Action action) {
        if (!(action instanceof ServerAction)) {
            router.accept(action);
            return;
        }
        switch (action) {
            case ServerAction.Failed failed -> throw new EngineFailure(failed.cause());
            case ServerAction.Drained _ -> isDrained = true;
            case ServerAction.Alert alert -> alerts.accept(alert);
            case ServerAction.Log line -> {
                switch (line.severity()) {
                    case INFO -> LOG.info("{}", line.text());
                    case WARNING -> LOG.warn("{}", line.text());
                    case ERROR -> LOG.error("{}", line.text());
                }
            }
            default -> requests.answer(action);
        }
    }
}
