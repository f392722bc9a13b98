package dev.corbel.world;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.Actor;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.HostWorld;
import dev.corbel.host.WorldObserver;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Cells;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Missile;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.SectionPos;
import dev.corbel.protocol.Vec3;
import dev.corbel.protocol.WorldAction;
import dev.corbel.protocol.Zone;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One open dimension: it turns the adapter's reports into events, and outlives any one engine. */
public final class Level implements WorldObserver {
    private final int number;
    private final HostWorld world;
    private final Levels levels;
    private final EventBuffer events;
    private final String id;
    private final int minY;
    private final int maxY;
    private final Shelter shelter = new Shelter();

    // The buffer's monitor guards these six.
    private final Set<Chunk> loadedChunks = new HashSet<>();
    private long changeCount;
    private boolean isAnnounced;
    private boolean hasLostChanges;
    private @Nullable List<Replaced> watched;
    private @Nullable Thread watcher;

    /** Changes have been lost, and nobody is watching. It is written under the monitor, and read without. */
    private volatile boolean isFlooded;

    private @Nullable List<Viewer> viewers;
    private List<String> zoneNames = List.of();

    /** A change that {@link #watch} has seen. */
    public record Replaced(Pos pos, int before, int after) {}

    private record Chunk(int x, int z) {}

    /** A player, and where they are in this tick. */
    public record Viewer(HostPlayer player, Vec3 at) {}

    Level(int number, HostWorld world, Levels levels, EventBuffer events) {
        this.number = number;
        this.world = world;
        this.levels = levels;
        this.events = events;
        this.id = world.id();
        this.minY = world.minY();
        this.maxY = world.maxY();
    }

    public int number() {
        return number;
    }

    public String id() {
        return id;
    }

    public HostWorld world() {
        return world;
    }

    public boolean contains(Pos pos) {
        return pos.y() >= minY && pos.y() <= maxY;
    }

    /** The nearest cell that is within the world's heights. */
    public Pos clamp(Pos pos) {
        return contains(pos) ? pos : new Pos(pos.x(), Math.clamp(pos.y(), minY, maxY), pos.z());
    }

    /** Above and below the world, too, it is {@link HostWorld#UNLOADED}. */
    public int stateAt(Pos pos) {
        return contains(pos) ? world.stateAt(pos) : HostWorld.UNLOADED;
    }

    public boolean isLoaded(Pos pos) {
        return world.stateAt(clamp(pos)) != HostWorld.UNLOADED;
    }

    public List<Viewer> viewers() {
        if (viewers == null) {
            viewers = world.players().stream()
                    .map(player -> new Viewer(player, player.position()))
                    .toList();
        }
        return viewers;
    }

    /** Runs a step, and adds to the list each change that it makes or that the game makes because of it. */
    public void watch(List<Replaced> changes, Runnable step) {
        List<Replaced> outer = swapWatch(changes);
        try {
            step.run();
        } finally {
            swapWatch(outer);
        }
    }

    private @Nullable List<Replaced> swapWatch(@Nullable List<Replaced> changes) {
        synchronized (events) {
            List<Replaced> before = watched;
            watched = changes;
            watcher = changes == null ? null : Thread.currentThread();
            noteLosses(hasLostChanges);
            return before;
        }
    }

    /** As of the engine's last answer, for completing a command. */
    public List<String> zoneNames() {
        return zoneNames;
    }

    public void noteZones(List<Zone> zones) {
        zoneNames = zones.stream().map(Zone::name).toList();
    }

    public Shelter shelter() {
        return shelter;
    }

    /** It may come after its chunk has gone. */
    public void accept(WorldAction.Sheltered sheltered) {
        synchronized (events) {
            if (loadedChunks.contains(
                    new Chunk(sheltered.at().x(), sheltered.at().z()))) {
                shelter.accept(sheltered);
            }
        }
    }

    void forgetViewers() {
        viewers = null;
    }

    /** Answers the engine's wish for a section. */
    public void sendSection(SectionPos at) {
        long changesBefore;
        synchronized (events) {
            changesBefore = changeCount;
        }
        // Read outside the monitor, since a thread that reports a change may hold the chunk's lock.
        boolean isInside = at.y() >= minY >> 4 && at.y() <= maxY >> 4;
        Cells cells = isInside ? world.readSection(at.x(), at.y(), at.z()) : null;
        synchronized (events) {
            // A change from another thread meanwhile would be in the batch before a section that lacks it.
            if (cells == null || changeCount != changesBefore) {
                events.add(out -> Events.World.sectionUnavailable(out, number, at.x(), at.y(), at.z()));
            } else {
                events.add(out -> Events.World.section(out, number, at.x(), at.y(), at.z(), cells));
            }
        }
    }

    /** Tells a new engine of this level and its chunks. */
    void announce() {
        long seed = world.seed();
        synchronized (events) {
            events.add(out -> Events.World.levelOpened(out, number, id, minY, maxY, seed));
            loadedChunks.forEach(chunk -> events.add(out -> Events.World.chunkLoaded(out, number, chunk.x, chunk.z)));
            // Nobody waits for the answer, which names the zones.
            events.add(out -> Events.Control.ask(out, number, 0));
            isAnnounced = true;
        }
    }

    void fallSilent() {
        synchronized (events) {
            isAnnounced = false;
            noteLosses(false);
            shelter.clear();
        }
    }

    @Override
    public void chunkLoaded(int chunkX, int chunkZ) {
        try {
            synchronized (events) {
                if (loadedChunks.add(new Chunk(chunkX, chunkZ)) && isAnnounced) {
                    events.add(out -> Events.World.chunkLoaded(out, number, chunkX, chunkZ));
                }
            }
        } catch (Throwable fault) {
            levels.report(fault);
        }
    }

    @Override
    public void chunkUnloaded(int chunkX, int chunkZ) {
        try {
            synchronized (events) {
                shelter.forget(chunkX, chunkZ, minY, maxY);
                if (loadedChunks.remove(new Chunk(chunkX, chunkZ)) && isAnnounced) {
                    events.add(out -> Events.World.chunkUnloaded(out, number, chunkX, chunkZ));
                }
            }
        } catch (Throwable fault) {
            levels.report(fault);
        }
    }

    @Override
    public boolean isFlooded() {
        return isFlooded;
    }

    @Override
    public void blockChanged(int x, int y, int z, int before, int after, Cause cause, @Nullable Actor actor) {
        if (isFlooded || before == after) {
            return;
        }
        try {
            synchronized (events) {
                if (isAnnounced) {
                    changeCount++;
                    if (watched != null && Thread.currentThread().equals(watcher)) {
                        watched.add(new Replaced(new Pos(x, y, z), before, after));
                    }
                    int author = levels.actors().numberOf(actor);
                    ByteBuffer out = roomForChange();
                    if (out != null) {
                        Events.World.blockChanged(out, number, x, y, z, before, after, cause, author);
                    }
                }
            }
        } catch (Throwable fault) {
            levels.report(fault);
        }
    }

    @Override
    public void attribute(int x, int y, int z, Cause cause, @Nullable Actor actor) {
        try {
            synchronized (events) {
                if (isAnnounced) {
                    int author = levels.actors().numberOf(actor);
                    ByteBuffer out = roomForChange();
                    if (out != null) {
                        Events.World.attributed(out, number, x, y, z, cause, author);
                    }
                }
            }
        } catch (Throwable fault) {
            levels.report(fault);
        }
    }

    private @Nullable ByteBuffer roomForChange() {
        ByteBuffer out = events.roomForChange(number);
        if (out == null && !hasLostChanges) {
            noteLosses(true);
            // Last, since a section that is read later in this tick may miss a change too.
            events.endWith(() -> {
                add(last -> Events.World.changesLost(last, number));
                noteLosses(false);
            });
        }
        return out;
    }

    private void noteLosses(boolean hasLost) {
        hasLostChanges = hasLost;
        isFlooded = hasLost && watched == null;
    }

    @Override
    public void explode(Pos centre, float power, @Nullable Actor actor, List<Pos> crater, Consumer<List<Pos>> breaker) {
        Blast blast = new Blast(centre, power, actor, crater, breaker);
        try {
            levels.explode(this, blast);
        } catch (Throwable fault) {
            if (blast.wasBreaking()) {
                throw fault;
            }
            levels.report(fault);
            blast.breakTheRest();
        }
    }

    @Override
    public void struck(Pos block, Missile kind, double blocksPerTick, @Nullable Actor actor) {
        try {
            float speed = (float) (blocksPerTick * 20);
            if (speed > 0 && contains(block) && isLoaded(block) && world.mayChange(block, actor)) {
                int culprit = levels.actors().numberOf(actor);
                add(out -> Events.Damage.shot(out, number, block.x(), block.y(), block.z(), kind, speed, culprit));
            }
        } catch (Throwable fault) {
            levels.report(fault);
        }
    }

    private void add(Consumer<ByteBuffer> event) {
        synchronized (events) {
            if (isAnnounced) {
                events.add(event);
            }
        }
    }

    @Override
    public void close() {
        try {
            levels.close(this);
        } catch (Throwable fault) {
            levels.report(fault);
        }
    }
}
