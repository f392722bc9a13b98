package dev.corbel.surroundings;

import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.Actor;
import dev.corbel.host.HostEntity;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.FlightAction;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StormAction;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** Tells storms who is about, and pushes and hurts entities for the engine. */
public final class Entities {
    private static final int TICKS_PER_SECOND = 20;
    private static final int MAX_WAITING_COUNT = 4096;
    private static final int MAX_REPORTS_PER_BOX = 256;
    /** A hit or a gust that has waited longer would strike whoever has come there since. */
    private static final int MAX_DELAY_TICKS = 10;

    private final Levels levels;
    private final EventBuffer events;
    private final Queue<Job> jobs = new ArrayDeque<>();
    /** Only an entity that was reported can be pushed, so a push needs no second look at the claims. */
    private final Map<Integer, Reported> reported = new HashMap<>();

    private long tick;

    private record Job(long tick, Runnable work) {}

    private record Reported(long tick, HostEntity entity) {}

    public Entities(Levels levels, EventBuffer events) {
        this.levels = levels;
        this.events = events;
    }

    public void accept(Level level, FlightAction.Hurt hurt) {
        enqueue(() -> {
            Actor actor = levels.actors().find(hurt.actor());
            for (HostEntity entity : level.world().entities(hurt.min(), hurt.max())) {
                if (entity.mayBeHarmedBy(actor)) {
                    entity.hurt(hurt.halfHearts());
                }
            }
        });
    }

    public void accept(Level level, StormAction.WantEntities want) {
        enqueue(() -> {
            Actor actor = levels.actors().find(want.actor());
            level.world().entities(want.min(), want.max()).stream()
                    .sorted((a, b) -> a.kind().compareTo(b.kind()))
                    .filter(entity -> !entity.isFlying() && entity.mayBeHarmedBy(actor))
                    .limit(MAX_REPORTS_PER_BOX)
                    .forEach(entity -> report(level, entity));
        });
    }

    public void accept(StormAction.Push push) {
        enqueue(() -> {
            Reported known = reported.get(push.id());
            if (known != null) {
                known.entity().push(Geometry.scaled(push.changeMS(), 1.0 / TICKS_PER_SECOND));
            }
        });
    }

    public void tick(Deadline deadline) {
        if (++tick % TICKS_PER_SECOND == 0) {
            reported.values().removeIf(known -> tick - known.tick() > TICKS_PER_SECOND);
            levels.all().forEach(this::reportPlayers);
        }
        for (Job job = jobs.poll(); job != null; job = deadline.hasPassed() ? null : jobs.poll()) {
            if (tick - job.tick() <= MAX_DELAY_TICKS) {
                job.work().run();
            }
        }
    }

    private void enqueue(Runnable work) {
        if (jobs.size() == MAX_WAITING_COUNT) {
            jobs.remove();
        }
        jobs.add(new Job(tick, work));
    }

    private void report(Level level, HostEntity entity) {
        Vec3 at = entity.position();
        Vec3 velocity = Geometry.scaled(entity.velocity(), TICKS_PER_SECOND);
        float height = entity.height();
        float width = entity.width();
        if (Geometry.isSane(at) && Geometry.isSane(velocity) && Float.isFinite(height + width)) {
            reported.put(entity.id(), new Reported(tick, entity));
            events.add(out ->
                    Events.Storm.entity(out, level.number(), entity.id(), entity.kind(), at, velocity, height, width));
        }
    }

    private void reportPlayers(Level level) {
        for (Level.Viewer viewer : level.viewers()) {
            Pos cell = level.clamp(Geometry.cell(viewer.at()));
            if (Geometry.isSane(viewer.at()) && level.isLoaded(cell)) {
                int actor = levels.actors().numberOf(viewer.player());
                String biome = level.world().biomeAt(cell);
                boolean isThundering = level.world().isThundering();
                events.add(out -> Events.Storm.player(out, level.number(), actor, viewer.at(), biome, isThundering));
            }
        }
    }
}
