package dev.corbel.session;

import dev.corbel.apply.Strays;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.bridge.Requests;
import dev.corbel.host.Display;
import dev.corbel.host.Drop;
import dev.corbel.host.HostEntity;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Sections;
import dev.corbel.host.Stack;
import dev.corbel.mods.PublicPhysics;
import dev.corbel.protocol.Action;
import dev.corbel.protocol.Blame;
import dev.corbel.protocol.Bounds;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.CustodyAction;
import dev.corbel.protocol.DamageAction;
import dev.corbel.protocol.Disposal;
import dev.corbel.protocol.EntityKind;
import dev.corbel.protocol.FlightAction;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.HostSettings;
import dev.corbel.protocol.Incident;
import dev.corbel.protocol.Mode;
import dev.corbel.protocol.Part;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Pose;
import dev.corbel.protocol.Reason;
import dev.corbel.protocol.SectionPos;
import dev.corbel.protocol.ShowAction;
import dev.corbel.protocol.StormAction;
import dev.corbel.protocol.Stress;
import dev.corbel.protocol.StructureAction;
import dev.corbel.protocol.Vec3;
import dev.corbel.protocol.WorldAction;
import dev.corbel.text.Messages;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A small collapse in a world that does not exist, played once at the start. Java loads, links and first compiles
 * code when it is first run, which would otherwise take tens of milliseconds out of the first real collapse's ticks.
 */
final class Rehearsal {
    private static final int TICK_COUNT = 40;
    private static final int BLOCKS_PER_TICK = 32;
    private static final int MAX_TAG_COUNT = 32;
    private static final int SOLID = 1;
    private static final Vec3 HERE = new Vec3(0, 0, 0);
    private static final HostSettings SETTINGS = new HostSettings(true, "", 1_000_000, BLOCKS_PER_TICK, 8);
    private static final Map<Class<?>, Object> PLAIN_VALUES = Map.of(
            boolean.class,
            true,
            int.class,
            0,
            long.class,
            0L,
            float.class,
            0f,
            String.class,
            "",
            UUID.class,
            new UUID(0, 0),
            Vec3.class,
            HERE,
            EntityKind.class,
            EntityKind.OTHER,
            List.class,
            List.of());

    private final Map<Pos, Integer> blocks = new HashMap<>();
    private final EventBuffer events = new EventBuffer();
    private final Levels levels = new Levels(events, _ -> {});
    private final HostPlayer player = standIn(HostPlayer.class);
    private final Level level = levels.open(standIn(HostWorld.class));
    private int landedCount;

    private Rehearsal() {}

    /** Returns how many blocks it landed. The table's second state must be a plain solid, as the game's stone is. */
    static int play(BlockTable table, Messages messages) {
        Rehearsal stage = new Rehearsal();
        EventBuffer events = stage.events;
        PublicPhysics api = PublicPhysics.unpublished(stage.levels, events);
        Router router = new Router(table, stage.levels, events, new Strays(), new Requests(events), messages, api);
        events.open();
        stage.levels.announce();
        stage.level.chunkLoaded(0, 0);
        for (int tick = 0; tick < TICK_COUNT; tick++) {
            stage.levels.beginTick();
            stage.actions(tick).forEach(router::accept);
            router.work(System.nanoTime(), SETTINGS);
        }
        for (int i = 0; i <= EventBuffer.MAX_CHANGE_COUNT; i++) {
            stage.level.blockChanged(0, 0, 0, 0, SOLID, Cause.COMMAND, null);
        }
        events.close();
        readEveryKindOfAction();
        return stage.landedCount;
    }

    /** After its level, channel and kind, zeros make a record of any kind. */
    private static void readEveryKindOfAction() {
        ByteBuffer record = ByteBuffer.allocate(1024);
        for (byte channel = 0; channel < MAX_TAG_COUNT; channel++) {
            for (byte kind = 0; kind < MAX_TAG_COUNT; kind++) {
                try {
                    Action.read(record.clear().put(1, channel).put(2, kind));
                } catch (IllegalStateException noSuchKind) {
                    break;
                }
            }
        }
    }

    private List<Action> actions(int tick) {
        int actor = levels.actors().numberOf(player);
        Pos first = new Pos(0, 1, tick);
        Pose pose = new Pose(new Vec3(0, tick, 0), 0, 0, 0, 1);
        Reason reason = new Reason.Overload(new Stress(first, 2, Mode.BENDING));
        Blame blame = new Blame(tick, first, Cause.BREAK, actor);
        List<Action> actions = new ArrayList<>(List.of(
                new WorldAction.WantSection(0, new SectionPos(0, 0, 0)),
                new ShowAction.Crack(0, first, 1),
                new DamageAction.AskLeave(0, tick, actor, List.of(first)),
                new DamageAction.WantContents(0, List.of(first)),
                new DamageAction.WantWalkers(0, List.of(new Bounds(first, first)), 1),
                new WorldAction.Sheltered(0, new SectionPos(0, 0, 0), new long[0]),
                new StructureAction.Popped(0, actor, first, reason, SOLID),
                new HistoryAction.Happened(
                        0,
                        new Incident(
                                1, 0, blame, "", reason, first, "", new Bounds(first, first), 1, 0, 0, false, false)),
                new FlightAction.Show(0, tick, List.of(new Part(HERE, SOLID)), pose),
                new FlightAction.Move(0, tick - 3L, pose),
                new FlightAction.Hide(0, tick - 6L),
                new FlightAction.Hurt(0, HERE, HERE, 1, actor),
                new StormAction.WantEntities(0, HERE, HERE, actor),
                new StormAction.Push(0, 0, HERE),
                new StormAction.Warn(0, actor, 0, 0, 0, 0)));
        for (int x = 0; x < BLOCKS_PER_TICK; x++) {
            Pos from = new Pos(x, 1, tick);
            Pos to = new Pos(x, 0, tick);
            blocks.put(from, SOLID);
            blocks.put(new Pos(x, 2, tick), x % 8 == 0 ? SOLID : 0);
            actions.add(new CustodyAction.Remove(
                    0, x, from, SOLID, x == 0 ? Disposal.DROP : Disposal.KEEP, Cause.COLLAPSE, actor));
            actions.add(
                    x < 2
                            ? new CustodyAction.Release(0, x, to, true)
                            : new CustodyAction.Land(0, x, to, SOLID, 0, actor));
        }
        return actions;
    }

    private <T> T standIn(Class<T> type) {
        InvocationHandler handler = (self, method, arguments) -> switch (method.getName()) {
            case "equals" -> System.identityHashCode(self) == System.identityHashCode(arguments[0]);
            case "stateAt" -> blocks.getOrDefault((Pos) arguments[0], 0);
            case "take", "destroy" -> remove((Pos) arguments[0]);
            case "place" -> {
                landedCount++;
                yield set((Pos) arguments[0], (int) arguments[1], true);
            }
            case "collectDrops" -> {
                ((Runnable) arguments[0]).run();
                yield List.of(new Drop(HERE, new Stack("minecraft:stone", "", 1)));
            }
            case "maxY" -> 15;
            case "readSection" -> Sections.uniform(0);
            case "players" -> List.of(player);
            case "entities" -> List.of(standIn(HostEntity.class), standIn(HostEntity.class));
            case "newDisplay" -> standIn(Display.class);
            case "isFlying" -> false;
            default -> PLAIN_VALUES.get(method.getReturnType());
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    /** What stands on the block goes with it, as a torch would. */
    private @Nullable Object remove(Pos pos) {
        set(Geometry.offset(pos, 0, 1, 0), 0, null);
        return set(pos, 0, null);
    }

    private @Nullable Object set(Pos pos, int state, @Nullable Object result) {
        level.blockChanged(pos.x(), pos.y(), pos.z(), blocks.getOrDefault(pos, 0), state, Cause.OTHER, null);
        blocks.put(pos, state);
        return result;
    }
}
