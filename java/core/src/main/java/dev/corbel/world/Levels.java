package dev.corbel.world;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.HostWorld;
import dev.corbel.protocol.Events;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The open dimensions, under the numbers that records carry. */
public final class Levels {
    private static final int MAX_COUNT = EventBuffer.MAX_LEVEL_COUNT;

    private final EventBuffer events;
    private final Actors actors;
    private final Consumer<Level> beforeClose;
    private final Map<Integer, Level> open = new TreeMap<>();
    private final AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();
    private @Nullable BiConsumer<Level, Blast> blaster;
    private int nextNumber;

    public Levels(EventBuffer events, Consumer<Level> beforeClose) {
        this.events = events;
        this.actors = new Actors(events);
        this.beforeClose = beforeClose;
    }

    public Actors actors() {
        return actors;
    }

    public Level open(HostWorld world) {
        if (open.size() == MAX_COUNT) {
            throw new IllegalStateException("more than " + MAX_COUNT + " dimensions are open");
        }
        // Numbers go round, so that a late action for a closed level does not reach the next one to open.
        while (open.containsKey(nextNumber)) {
            nextNumber = (nextNumber + 1) % MAX_COUNT;
        }
        Level level = new Level(nextNumber, world, this, events);
        nextNumber = (nextNumber + 1) % MAX_COUNT;
        open.put(level.number(), level);
        if (events.isOpen()) {
            level.announce();
        }
        return level;
    }

    void close(Level level) {
        if (open.remove(level.number(), level)) {
            beforeClose.accept(level);
            level.fallSilent();
            events.add(out -> Events.World.levelClosed(out, level.number()));
        }
    }

    public @Nullable Level find(int number) {
        return open.get(number);
    }

    public @Nullable Level find(String id) {
        return all().stream().filter(level -> level.id().equals(id)).findFirst().orElse(null);
    }

    public Collection<Level> all() {
        return open.values();
    }

    /** Tells a new engine what is open and loaded. From now on it hears of every change. */
    public void announce() {
        actors.forget();
        fault.set(null);
        all().forEach(Level::announce);
    }

    /** Whoever breaks the game's craters from now on. With null, the game does. */
    public void leaveCratersTo(@Nullable BiConsumer<Level, Blast> newBlaster) {
        blaster = newBlaster;
    }

    void explode(Level level, Blast blast) {
        if (blaster == null || !level.equals(find(level.number()))) {
            blast.breakTheRest();
        } else {
            blaster.accept(level, blast);
        }
    }

    public void fallSilent() {
        blaster = null;
        all().forEach(Level::fallSilent);
    }

    /** Starts a tick. Throws if a report has failed since the last, as the engine's mirror may then be wrong. */
    public void beginTick() {
        Throwable reported = fault.getAndSet(null);
        if (reported != null) {
            throw new IllegalStateException("a change could not be recorded: " + reported, reported);
        }
        all().forEach(Level::forgetViewers);
    }

    void report(Throwable thrown) {
        fault.compareAndSet(null, thrown);
    }
}
