package dev.corbel.fake;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.corbel.host.Actor;
import dev.corbel.host.Display;
import dev.corbel.host.Drop;
import dev.corbel.host.HostEntity;
import dev.corbel.host.HostItem;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Sections;
import dev.corbel.host.WorldObserver;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Cells;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Blocks in a map. Cells with a negative x are not loaded unless it says so, and touching one fails the test. */
public class FakeWorld implements HostWorld {
    public final Map<Pos, Integer> blocks = new HashMap<>();
    public final Map<Pos, byte[]> data = new HashMap<>();
    public final Set<Pos> claimed = new HashSet<>();
    public final List<String> drops = new ArrayList<>();
    public final List<FakePlayer> players = new ArrayList<>();
    public boolean isWestLoaded;
    public boolean isReadOnly;
    public WorldObserver observer;

    public void set(Pos pos, int state, Cause cause) {
        int before = stateAt(pos);
        assertNotEquals(UNLOADED, before);
        if (isReadOnly) {
            return;
        }
        blocks.put(pos, state);
        if (observer != null) {
            observer.blockChanged(pos.x(), pos.y(), pos.z(), before, state, cause, null);
        }
    }

    @Override
    public String id() {
        return "minecraft:overworld";
    }

    @Override
    public int minY() {
        return 0;
    }

    @Override
    public int maxY() {
        return 63;
    }

    @Override
    public long seed() {
        return 1;
    }

    @Override
    public int stateAt(Pos pos) {
        return pos.x() < 0 && !isWestLoaded ? UNLOADED : blocks.getOrDefault(pos, 0);
    }

    @Override
    public Cells readSection(int x, int y, int z) {
        return Sections.of(IntStream.range(0, Sections.CELL_COUNT)
                .map(i -> stateAt(new Pos(x << 4 | (i & 15), y << 4 | i >> 8, z << 4 | (i >> 4 & 15))))
                .toArray());
    }

    @Override
    public boolean mayChange(Pos pos, Actor actor) {
        return !claimed.contains(pos);
    }

    @Override
    public byte[] take(Pos pos) {
        set(pos, 0, Cause.OTHER);
        return data.remove(pos);
    }

    @Override
    public boolean place(Pos pos, int state, byte[] bytes) {
        set(pos, state, Cause.OTHER);
        data.put(pos, bytes);
        return true;
    }

    @Override
    public void drop(Pos pos, int state, byte[] bytes, boolean withLoot) {
        assertNotEquals(UNLOADED, stateAt(pos));
        if (withLoot) {
            drops.add(FakeBlocks.TABLE.describe(state).replace("minecraft:", ""));
        }
        if (bytes != null) {
            drops.add(new String(bytes, StandardCharsets.UTF_8));
        }
    }

    @Override
    public void destroy(Pos pos, boolean withLoot) {
        drop(pos, stateAt(pos), take(pos), withLoot);
    }

    @Override
    public void refund(Pos pos) {
        destroy(pos, false);
        drops.add("refund");
    }

    @Override
    public List<FakePlayer> players() {
        return players;
    }

    @Override
    public List<HostEntity> entities(Vec3 min, Vec3 max) {
        return List.of();
    }

    @Override
    public Display newDisplay(int state, Vec3 anchor) {
        return new Display() {
            @Override
            public void showTo(HostPlayer viewer, Transform transform) {
                assertNull(((FakePlayer) viewer).displays.put(this, transform));
            }

            @Override
            public void move(List<HostPlayer> viewers, Transform transform, int tickCount) {
                viewers.forEach(viewer -> assertNotNull(((FakePlayer) viewer).displays.put(this, transform)));
            }

            @Override
            public void hideFrom(HostPlayer viewer) {
                assertNotNull(((FakePlayer) viewer).displays.remove(this));
            }
        };
    }

    @Override
    public String biomeAt(Pos pos) {
        return "minecraft:plains";
    }

    @Override
    public boolean isRaining() {
        return false;
    }

    @Override
    public float stacksAt(Pos pos) {
        return 0;
    }

    @Override
    public boolean isThundering() {
        return false;
    }

    @Override
    public byte[] dataAt(Pos pos) {
        return null;
    }

    @Override
    public boolean restore(Pos pos, int state, byte[] data) {
        return place(pos, state, data);
    }

    @Override
    public List<Drop> collectDrops(Runnable step) {
        step.run();
        return null;
    }

    @Override
    public List<? extends HostItem> items(Vec3 min, Vec3 max) {
        return List.of();
    }

    @Override
    public Display newShell(int state, Vec3 anchor) {
        return null;
    }
}
