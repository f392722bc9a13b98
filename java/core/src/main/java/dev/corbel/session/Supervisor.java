package dev.corbel.session;

import dev.corbel.api.Physics;
import dev.corbel.apply.Strays;
import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.bridge.NativeLoader;
import dev.corbel.bridge.Requests;
import dev.corbel.host.Host;
import dev.corbel.mods.PhysicsRegistry;
import dev.corbel.mods.PublicPhysics;
import dev.corbel.text.Messages;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Levels;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps faults from the server: whatever a session throws ends that session, is said once, and goes no further. */
public final class Supervisor {
    private static final Logger LOG = LoggerFactory.getLogger("Corbel");
    private static final AtomicBoolean HAS_REHEARSED = new AtomicBoolean();
    private static final long STRAY_NANOS = 100_000;

    private final Host host;
    private final Messages messages;
    private final EventBuffer events = new EventBuffer();
    private final Levels levels = new Levels(events, level -> guard(running -> running.leave(level)));
    private final Strays strays = new Strays();
    private final PublicPhysics api = new PublicPhysics(levels, events, this::requests);
    private final TickTimes times = new TickTimes();

    private @Nullable BlockTable table;
    private @Nullable Session session;
    private String offReason = "the server has not finished starting";
    private boolean hasStarted;
    private boolean hasStopped;

    public Supervisor(Host host, Messages messages) {
        this.host = host;
        this.messages = messages;
    }

    /** Null while physics is off for the {@link #offReason}. */
    public @Nullable Session session() {
        return session;
    }

    public String offReason() {
        return offReason;
    }

    public Levels levels() {
        return levels;
    }

    public Physics api() {
        return api;
    }

    public TickTimes times() {
        return times;
    }

    public Path storeFolder() {
        return host.saveFolder().resolve("corbel");
    }

    public List<String> shortcomings() {
        return host.shortcomings();
    }

    /** Also starts a new engine after a fault. */
    public void start() {
        if (session != null || hasStopped) {
            return;
        }
        boolean isFirst = !hasStarted;
        hasStarted = true;
        try {
            if (isFirst) {
                strays.load(straysFile());
            }
            Path library = NativeLoader.load(host.serverFolder());
            table = new BlockTable(host.blocks());
            if (!HAS_REHEARSED.getAndSet(true)) {
                rehearse(table);
            }
            Session starting = new Session(storeFolder(), table, events, levels, strays, messages, api);
            session = starting;
            starting.start(host.configFolder());
            api.sendMaterials();
            LOG.info("The engine has started, from {}.", library);
        } catch (Throwable fault) {
            switchOff(fault);
        }
        if (isFirst) {
            PhysicsRegistry.started(api);
        }
    }

    public void tick() {
        long start = System.nanoTime();
        guard(running -> running.tick(start));
        if (table != null && strays.count() > 0) {
            try {
                strays.drop(levels, table, Deadline.at(System.nanoTime() + STRAY_NANOS));
            } catch (Throwable fault) {
                LOG.warn("A fallen block could not be dropped.", fault);
            }
        }
        times.add(System.nanoTime() - start);
    }

    public void idle() {
        guard(running -> running.idle(System.nanoTime()));
    }

    public void blocksReloaded() {
        guard(running -> running.sendTable(new BlockTable(host.blocks())));
    }

    public void saved() {
        guard(Session::saved);
    }

    public void stop() {
        guard(Session::stop);
        end("the server is stopping");
        hasStopped = true;
        PhysicsRegistry.stopped(api);
        try {
            strays.save(straysFile());
        } catch (Throwable fault) {
            LOG.warn("Fallen blocks in unloaded chunks could not be saved.", fault);
        }
    }

    /** Runs a step if physics is on, and switches it off if the step throws. */
    public void guard(Consumer<Session> step) {
        try {
            if (session != null) {
                step.accept(session);
            }
        } catch (Throwable fault) {
            switchOff(fault);
        }
    }

    private void rehearse(BlockTable blocks) {
        try {
            Rehearsal.play(blocks, messages);
        } catch (RuntimeException error) {
            LOG.warn("The warm-up has failed, so the first collapse may be slow to start.", error);
        }
    }

    private void switchOff(Throwable fault) {
        boolean isExplained = fault instanceof Session.EngineFailure || fault instanceof NativeLoader.LoadException;
        String reason = isExplained ? String.valueOf(fault.getMessage()) : fault.toString();
        LOG.error(
                "Physics is off: {}\nThe server goes on without it, and /corbel reload tries again.",
                reason,
                isExplained ? null : fault);
        end(reason);
    }

    private void end(String reason) {
        Session ending = session;
        session = null;
        offReason = reason;
        try {
            if (ending != null) {
                ending.end();
            }
        } catch (Throwable fault) {
            LOG.warn("Physics could not be switched off cleanly.", fault);
        }
    }

    private @Nullable Requests requests() {
        return session == null ? null : session.requests();
    }

    private Path straysFile() {
        return storeFolder().resolve("strays.json");
    }
}
