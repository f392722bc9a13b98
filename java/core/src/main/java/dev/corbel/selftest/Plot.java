package dev.corbel.selftest;

import dev.corbel.host.Actor;
import dev.corbel.host.Display;
import dev.corbel.host.Drop;
import dev.corbel.host.HostEntity;
import dev.corbel.host.HostItem;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.HostWorld;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Cells;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A box of air in a real dimension, as the self-test's engine sees it: it may read anything, but changes nothing outside
 * the box, drops no loot and meets no entity. The box lies within one chunk, so the game saves all of it or none.
 */
final class Plot implements HostWorld {
    static final int RADIUS = 5;
    static final int HEIGHT = 8;

    /** To the server's own engine, which takes the scene for natural ground, its changes are this player's. */
    static final Actor TESTER = new Tester(new UUID(0, 0xc0be1), "the self-test", false);

    private final Level real;
    private final HostWorld world;
    private final BlockTable table;
    private final Pos centre;
    private final Map<Pos, Integer> own = new HashMap<>();
    private @Nullable Level mirror;
    private Cause cause = Cause.OTHER;
    private @Nullable Pos unreported;

    private record Tester(UUID uuid, String name, boolean isCreative) implements Actor {}

    /** In the middle of that cell's chunk, with its floor at that height. */
    Plot(Level real, BlockTable table, Pos near) {
        this.real = real;
        this.world = real.world();
        this.table = table;
        this.centre = new Pos((near.x() & ~15) + 8, near.y(), (near.z() & ~15) + 8);
    }

    Level real() {
        return real;
    }

    /** Counted from the middle of the floor. */
    Pos at(int x, int y, int z) {
        return Geometry.offset(centre, x, y, z);
    }

    boolean contains(Pos pos) {
        return Math.abs(pos.x() - centre.x()) <= RADIUS
                && Math.abs(pos.z() - centre.z()) <= RADIUS
                && pos.y() >= centre.y()
                && pos.y() < centre.y() + HEIGHT;
    }

    /** From the top down, with that many more cells on every side. */
    List<Pos> cells(int margin) {
        List<Pos> cells = new ArrayList<>();
        for (int y = HEIGHT - 1 + margin; y >= -margin; y--) {
            for (int x = -RADIUS - margin; x <= RADIUS + margin; x++) {
                for (int z = -RADIUS - margin; z <= RADIUS + margin; z++) {
                    cells.add(at(x, y, z));
                }
            }
        }
        return cells;
    }

    /** Whether the box and the cells that touch it are loaded air, with nobody in them. */
    boolean isVacant() {
        Pos low = at(-RADIUS - 1, -1, -RADIUS - 1);
        Pos high = at(RADIUS + 1, HEIGHT, RADIUS + 1);
        return real.contains(low)
                && real.contains(high)
                && isLoaded()
                && cells(1).stream().allMatch(pos -> isAir(world.stateAt(pos)))
                && world.entities(Geometry.centre(low), Geometry.centre(high)).isEmpty();
    }

    boolean isLoaded() {
        return real.isLoaded(centre);
    }

    /** A cell that holds something other than what the test has left there. */
    @Nullable
    Pos findDisturbed() {
        return cells(0).stream()
                .filter(pos -> own.containsKey(pos) ? !isOwn(pos) : !isAir(world.stateAt(pos)))
                .findFirst()
                .orElse(null);
    }

    /** A cell whose change the host did not report. */
    @Nullable
    Pos findUnreported() {
        return unreported;
    }

    long countAboveFloor() {
        return own.keySet().stream().filter(pos -> pos.y() > centre.y()).count();
    }

    /** Gives the box to an engine, as its only chunk. */
    void openIn(Levels levels) {
        mirror = levels.open(this);
        mirror.chunkLoaded(centre.x() >> 4, centre.z() >> 4);
    }

    /** Makes a change that the test's engine is to take for a player's or a command's. */
    <T> T as(Cause claimed, Supplier<T> change) {
        cause = claimed;
        try {
            return change.get();
        } finally {
            cause = Cause.OTHER;
        }
    }

    /** Takes away the test's own blocks, the floor last. What someone has put into one of them spills. */
    void clear() {
        mirror = null;
        cells(0).stream().filter(this::isOwn).forEach(pos -> destroy(pos, false));
    }

    boolean isClear() {
        return own.keySet().stream().noneMatch(this::isOwn);
    }

    /** Takes these kinds of block for the test's own, since it could not clear them at the time. */
    void reclaim(int... kinds) {
        for (Pos pos : cells(0)) {
            int found = world.stateAt(pos);
            for (int kind : kinds) {
                if (table.isSameBlock(found, kind)) {
                    own.put(pos, found);
                }
            }
        }
    }

    /** Of the floor. */
    Stream<Pos> row(int x) {
        return IntStream.rangeClosed(-RADIUS, RADIUS).mapToObj(z -> at(x, 0, z));
    }

    private boolean isOwn(Pos pos) {
        Integer left = own.get(pos);
        int found = left == null ? UNLOADED : world.stateAt(pos);
        return left != null && found != UNLOADED && table.isSameBlock(found, left);
    }

    private boolean isAir(int state) {
        return state != UNLOADED && table.state(state).air();
    }

    /** The test's engine hears of a change only if the host has reported it to the server's own. */
    private void change(Pos pos, Runnable step) {
        int before = world.stateAt(pos);
        List<Level.Replaced> reported = new ArrayList<>();
        try {
            real.watch(reported, step);
        } finally {
            int after = world.stateAt(pos);
            if (isAir(after)) {
                own.remove(pos);
            } else if (after != before) {
                own.put(pos, after);
            }
            if (after != before && !reported.contains(new Level.Replaced(pos, before, after))) {
                unreported = pos;
            }
        }
        for (Level.Replaced each : reported) {
            Pos at = each.pos();
            real.attribute(at.x(), at.y(), at.z(), Cause.COMMAND, TESTER);
            if (mirror != null) {
                mirror.blockChanged(at.x(), at.y(), at.z(), each.before(), each.after(), cause, null);
            }
        }
    }

    @Override
    public boolean mayChange(Pos pos, @Nullable Actor actor) {
        return contains(pos) && (isOwn(pos) || isAir(world.stateAt(pos)));
    }

    @Override
    public byte @Nullable [] take(Pos pos) {
        List<byte @Nullable []> data = new ArrayList<>();
        if (isOwn(pos)) {
            change(pos, () -> data.add(world.take(pos)));
        }
        return data.isEmpty() ? null : data.getFirst();
    }

    @Override
    public boolean place(Pos pos, int state, byte @Nullable [] data) {
        boolean[] isPlaced = {false};
        if (contains(pos) && isAir(world.stateAt(pos))) {
            change(pos, () -> isPlaced[0] = world.place(pos, state, data));
        }
        return isPlaced[0];
    }

    @Override
    public boolean restore(Pos pos, int state, byte @Nullable [] data) {
        return place(pos, state, data);
    }

    @Override
    public void destroy(Pos pos, boolean withLoot) {
        if (isOwn(pos)) {
            change(pos, () -> world.destroy(pos, false));
        }
    }

    @Override
    public void refund(Pos pos) {
        destroy(pos, false);
    }

    @Override
    public void drop(Pos pos, int state, byte @Nullable [] data, boolean withLoot) {
        world.drop(pos, state, data, false);
    }

    @Override
    public @Nullable List<Drop> collectDrops(Runnable step) {
        return world.collectDrops(step);
    }

    @Override
    public List<HostItem> items(Vec3 min, Vec3 max) {
        return List.of();
    }

    @Override
    public List<HostEntity> entities(Vec3 min, Vec3 max) {
        return List.of();
    }

    @Override
    public boolean isThundering() {
        return false;
    }

    @Override
    public boolean isRaining() {
        return false;
    }

    @Override
    public float stacksAt(Pos pos) {
        return world.stacksAt(pos);
    }

    @Override
    public String id() {
        return world.id();
    }

    @Override
    public int minY() {
        return world.minY();
    }

    @Override
    public int maxY() {
        return world.maxY();
    }

    @Override
    public long seed() {
        return 0;
    }

    @Override
    public int stateAt(Pos pos) {
        return world.stateAt(pos);
    }

    @Override
    public @Nullable Cells readSection(int sectionX, int sectionY, int sectionZ) {
        return world.readSection(sectionX, sectionY, sectionZ);
    }

    @Override
    public byte @Nullable [] dataAt(Pos pos) {
        return world.dataAt(pos);
    }

    @Override
    public List<? extends HostPlayer> players() {
        return world.players();
    }

    @Override
    public @Nullable Display newDisplay(int state, Vec3 anchor) {
        return world.newDisplay(state, anchor);
    }

    @Override
    public @Nullable Display newShell(int state, Vec3 anchor) {
        return world.newShell(state, anchor);
    }

    @Override
    public String biomeAt(Pos pos) {
        return world.biomeAt(pos);
    }
}
