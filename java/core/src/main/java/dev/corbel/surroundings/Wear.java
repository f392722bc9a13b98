package dev.corbel.surroundings;

import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.HostEntity;
import dev.corbel.host.HostWorld;
import dev.corbel.protocol.Bounds;
import dev.corbel.protocol.DamageAction;
import dev.corbel.protocol.EntityKind;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Sky;
import dev.corbel.protocol.Vec3;
import dev.corbel.protocol.Walker;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Tells the engine of the weather and of who stands on buildings, and turns worn-out blocks into poorer ones. */
public final class Wear {
    private static final int ROUND_TICKS = 10;
    private static final int TICKS_PER_SECOND = 20;

    private final Levels levels;
    private final EventBuffer events;
    /** At most one for each level. */
    private final Queue<Count> counts = new ArrayDeque<>();
    /** Those that had players at the last round. One more round ends their loads. */
    private Set<Integer> peopledLevels = new HashSet<>();

    private long tick;

    /** An answer in the making, which takes as many ticks as the budget needs. */
    private record Count(Level level, Iterator<Bounds> boxes, int maxCount, Map<Integer, Walker> walkers) {}

    public Wear(Levels levels, EventBuffer events) {
        this.levels = levels;
        this.events = events;
    }

    public void accept(Level level, DamageAction.WantWalkers want) {
        if (counts.stream().noneMatch(count -> count.level().equals(level))) {
            counts.add(new Count(level, want.boxes().iterator(), want.maxCount(), new LinkedHashMap<>()));
        }
    }

    public void accept(Level level, DamageAction.Degrade degrade) {
        HostWorld world = level.world();
        if (level.stateAt(degrade.pos()) == degrade.expected()
                && world.mayChange(degrade.pos(), levels.actors().find(degrade.actor()))) {
            world.restore(degrade.pos(), degrade.state(), null);
        }
    }

    public void tick(Deadline deadline) {
        if (++tick % ROUND_TICKS == 0) {
            Set<Integer> before = peopledLevels;
            peopledLevels = new HashSet<>();
            levels.all().forEach(level -> makeRound(level, before.contains(level.number())));
        }
        counts.removeIf(count -> !count.level().equals(levels.find(count.level().number())));
        for (Count count = counts.peek(); count != null; count = deadline.hasPassed() ? null : counts.peek()) {
            if (count.boxes().hasNext()) {
                look(count, count.boxes().next());
            }
            if (!count.boxes().hasNext()) {
                int number = counts.remove().level().number();
                List<Walker> walkers = List.copyOf(count.walkers().values());
                events.add(out -> Events.Damage.walkers(out, number, walkers));
            }
        }
    }

    private void makeRound(Level level, boolean wasPeopled) {
        List<Pos> around = level.viewers().stream()
                .map(Level.Viewer::at)
                .filter(Geometry::isSane)
                .map(at -> level.clamp(Geometry.cell(at)))
                .toList();
        if (!around.isEmpty()) {
            peopledLevels.add(level.number());
        } else if (!wasPeopled) {
            return;
        }
        Sky sky = skyOver(level.world());
        List<Pos> dry = sky == Sky.CLEAR ? List.of() : Climate.dryChunks(level, around);
        if (!dry.isEmpty()) {
            events.add(out -> Events.Damage.dry(out, level.number(), dry));
        }
        events.add(out -> Events.Damage.round(out, level.number(), around, sky));
    }

    private static Sky skyOver(HostWorld world) {
        if (world.isThundering()) {
            return Sky.THUNDER;
        }
        return world.isRaining() ? Sky.RAIN : Sky.CLEAR;
    }

    private static void look(Count count, Bounds box) {
        for (HostEntity entity :
                count.level().world().entities(Geometry.centre(box.min()), Geometry.centre(box.max()))) {
            Vec3 feet = entity.position();
            float fallSpeed = (float) (-entity.velocity().y() * TICKS_PER_SECOND);
            boolean isSane = Geometry.isSane(feet) && Float.isFinite(fallSpeed + entity.width() + entity.height());
            boolean hasWeight = entity.kind() != EntityKind.ITEM && !entity.isFlying();
            if (isSane && hasWeight && count.walkers().size() < count.maxCount()) {
                count.walkers()
                        .put(entity.id(), new Walker(entity.id(), feet, fallSpeed, entity.width(), entity.height()));
            }
        }
    }
}
