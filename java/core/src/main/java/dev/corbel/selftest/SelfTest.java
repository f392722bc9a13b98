package dev.corbel.selftest;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.corbel.api.Cell;
import dev.corbel.files.AtomicFiles;
import dev.corbel.files.Folders;
import dev.corbel.protocol.Action;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.session.Session;
import dev.corbel.session.SpareEngine;
import dev.corbel.session.Supervisor;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one self-test at a time, and sees that none leaves a block behind. Each scene's place is on disk before its first
 * block is in the world, so one that a crash or an unload has cut short is cleared when its chunk is back. No method
 * throws.
 */
public final class SelfTest {
    private static final Logger LOG = LoggerFactory.getLogger("Corbel");
    private static final int VERSION = 1;
    private static final int MAX_SITES = 64;
    /** Over a player's head, and within sight. */
    private static final int CLEARANCE = 4;

    private final Supervisor supervisor;
    private final Messages messages;

    /** Where a scene stands, or may still stand. */
    private final List<Site> uncleared = new ArrayList<>();
    /** Where one is gone from the world, but perhaps not yet from its save. */
    private final List<Site> unsaved = new ArrayList<>();

    private @Nullable Run run;
    private boolean hasLoaded;
    private boolean hasVeto;

    /** Whoever has asked for the test. */
    public interface Audience {
        void say(Tone tone, String key, Object... arguments);
    }

    private record Site(String dimension, int x, int y, int z) {}

    private record Saved(int version, List<Site> sites) {}

    private record Run(Session live, SpareEngine spare, Plot plot, TestScene scene, Site site, Audience audience) {}

    public SelfTest(Supervisor supervisor, Messages messages) {
        this.supervisor = supervisor;
        this.messages = messages;
    }

    public boolean isRunning() {
        return run != null;
    }

    /** In that cell's chunk: with the floor at its height, or else in the first empty air above it. False if none is. */
    public boolean start(Session live, Level level, Pos near, boolean isExact, Audience audience) {
        int highest = isExact ? near.y() : level.world().maxY();
        int lowest = isExact ? near.y() : level.clamp(near).y() + CLEARANCE;
        for (int y = lowest; y <= highest; y += CLEARANCE) {
            Plot plot = new Plot(level, live.table(), new Pos(near.x(), y, near.z()));
            if (plot.isVacant()) {
                begin(live, plot, audience);
                return true;
            }
        }
        return false;
    }

    private void begin(Session live, Plot plot, Audience audience) {
        Pos centre = plot.at(0, 0, 0);
        Site site = new Site(plot.id(), centre.x(), centre.y(), centre.z());
        audience.say(Tone.PLAIN, "selftest.started", centre);
        try {
            load();
            uncleared.add(site);
            write();
            SpareEngine spare = new SpareEngine(messages, live.table(), spareFolder());
            run = new Run(live, spare, plot, new TestScene(live, spare, plot), site, audience);
            setBypass(live, true);
        } catch (RuntimeException | LinkageError fault) {
            uncleared.remove(site);
            fail(audience, "selftest.step.engine", fault);
        }
        if (!hasVeto) {
            hasVeto = true;
            // To the server's own engine the scene is natural, and a storm could carry it off.
            supervisor.api().addVeto(change -> covers(change.cell()));
        }
    }

    /** Or the server's own engine would judge the scene too, and a trial would enter its fall in the history. */
    private void setBypass(Session live, boolean isOn) {
        int tester = supervisor.levels().actors().numberOf(Plot.TESTER);
        live.requests()
                .ask(
                        (out, request) -> Events.Control.bypass(out, 0, request, tester, isOn),
                        Action.class,
                        _ -> {},
                        () -> {});
    }

    private boolean covers(Cell cell) {
        return run != null
                && run.site().dimension().equals(cell.dimension())
                && run.plot().contains(new Pos(cell.x(), cell.y(), cell.z()));
    }

    /** In every turn of the server's loop, since an admin may be asking from the console of a paused server. */
    public void tick() {
        Run running = run;
        if (running == null) {
            sweep();
            return;
        }
        String step = running.scene().step();
        try {
            if (!running.live().equals(supervisor.session())) {
                throw new TestScene.Failure("selftest.why.off", Messages.Link.to("status"));
            }
            if (!isOpen(running.plot().real())) {
                throw new TestScene.Failure("selftest.why.unloaded");
            }
            if (running.scene().isOver()) {
                if (!end(running)) {
                    throw new TestScene.Failure("selftest.why.uncleared");
                }
                pass(running.audience(), step);
                conclude(running.audience());
            } else if (running.scene().tick()) {
                pass(running.audience(), step);
            }
        } catch (RuntimeException | LinkageError fault) {
            abort(running, step, fault);
        }
    }

    /** Before the server's last save. */
    public void stop() {
        if (run != null) {
            abort(run, run.scene().step(), new TestScene.Failure("selftest.why.stopped"));
        }
    }

    public void saved() {
        if (!unsaved.isEmpty()) {
            unsaved.clear();
            attempt(this::write);
        }
    }

    private void pass(Audience audience, String step) {
        audience.say(Tone.GOOD, "selftest.step", messages.plain(step));
    }

    private void conclude(Audience audience) {
        List<String> shortcomings = supervisor.shortcomings();
        LOG.info("{}", messages.plain("selftest.passed"));
        audience.say(Tone.GOOD, "selftest.passed");
        if (!shortcomings.isEmpty()) {
            audience.say(Tone.WARNING, "selftest.shortcomings", Messages.Link.to("status"));
        }
    }

    private void abort(Run running, String step, Throwable fault) {
        if (run != null) {
            attempt(() -> end(running));
        }
        fail(running.audience(), step, fault);
        if (uncleared.contains(running.site())) {
            running.audience().say(Tone.WARNING, "selftest.left", running.plot().at(0, 0, 0));
        }
    }

    private void fail(Audience audience, String step, Throwable fault) {
        String why = fault instanceof TestScene.Failure known
                ? messages.plain(known.key, known.arguments)
                : messages.plain("selftest.why.fault", fault);
        LOG.warn(
                "{}",
                messages.plain("selftest.failed", messages.plain(step), why),
                fault instanceof TestScene.Failure ? null : fault);
        audience.say(Tone.BAD, "selftest.failed", messages.plain(step), why);
    }

    /** True if the scene is gone. */
    private boolean end(Run running) {
        run = null;
        attempt(running.spare()::close);
        boolean isGone = isOpen(running.plot().real()) && clear(running.site(), running.plot());
        supervisor.guard(live -> setBypass(live, false));
        return isGone;
    }

    private boolean clear(Site site, Plot plot) {
        if (!plot.isLoaded()) {
            return false;
        }
        plot.clear();
        if (!plot.isClear()) {
            return false;
        }
        uncleared.remove(site);
        unsaved.add(site);
        return true;
    }

    private void sweep() {
        Session live = supervisor.session();
        if (live == null || (hasLoaded && uncleared.isEmpty())) {
            return;
        }
        attempt(this::load);
        for (Site site : List.copyOf(uncleared)) {
            Level level = supervisor.levels().find(site.dimension());
            Pos centre = new Pos(site.x(), site.y(), site.z());
            if (level != null && level.contains(centre) && level.isLoaded(centre)) {
                // One try, so that a mod which keeps the blocks in place is not fought in every tick.
                uncleared.remove(site);
                attempt(() -> sweep(site, new Plot(level, live.table(), centre), live));
            }
        }
    }

    private void sweep(Site site, Plot plot, Session live) {
        TestScene.Blocks blocks = TestScene.Blocks.of(live.table());
        // The first row is laid first, and without it the scene never reached the save.
        if (plot.row(-Plot.RADIUS).allMatch(pos -> plot.stateAt(pos) == blocks.floor())) {
            plot.reclaim(blocks.floor(), blocks.beam(), blocks.load());
        }
        clear(site, plot);
    }

    private boolean isOpen(Level level) {
        return level.equals(supervisor.levels().find(level.number()));
    }

    private void load() {
        if (hasLoaded) {
            return;
        }
        hasLoaded = true;
        try {
            if (Files.exists(file())) {
                Saved saved = new Gson().fromJson(Files.readString(file()), Saved.class);
                if (saved == null || saved.version() != VERSION) {
                    throw new JsonParseException("it is not of version " + VERSION);
                }
                saved.sites().stream()
                        .filter(site -> Geometry.isSane(Geometry.centre(new Pos(site.x(), site.y(), site.z()))))
                        .limit(MAX_SITES)
                        .forEach(uncleared::add);
            }
            Folders.erase(spareFolder());
        } catch (IOException | RuntimeException error) {
            LOG.warn("{} cannot be read, so a self-test's scene may be left standing: {}", file(), error.toString());
        }
    }

    private void write() {
        List<Site> sites = new ArrayList<>(uncleared.reversed());
        sites.addAll(unsaved.reversed());
        try {
            if (sites.isEmpty()) {
                Files.deleteIfExists(file());
            } else {
                List<Site> newest = sites.stream().distinct().limit(MAX_SITES).toList();
                AtomicFiles.replace(file(), new Gson().toJson(new Saved(VERSION, newest)));
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | LinkageError fault) {
            LOG.warn("A step of clearing up after a self-test has failed.", fault);
        }
    }

    private Path file() {
        return supervisor.storeFolder().resolve("selftest.json");
    }

    private Path spareFolder() {
        return supervisor.storeFolder().resolve("selftest");
    }
}
