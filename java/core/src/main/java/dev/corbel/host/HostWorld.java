package dev.corbel.host;

import dev.corbel.protocol.Cells;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One dimension. No method may load a chunk: the core changes or drops at a cell only after {@link #stateAt} has found
 * it loaded. The changes that these methods make are reported to the observer like any others, with the cause {@code
 * OTHER}.
 */
public interface HostWorld {
    int UNLOADED = -1;

    /** Such as {@code minecraft:overworld}. */
    String id();

    int minY();

    /** The highest layer that is inside the world. */
    int maxY();

    long seed();

    /** The state at a height inside the world, or {@link #UNLOADED}. */
    int stateAt(Pos pos);

    /** A section inside the world's heights, or null if its chunk is not loaded. {@link Sections} builds the result. */
    @Nullable
    Cells readSection(int sectionX, int sectionY, int sectionZ);

    /** Whether claims, spawn protection and the world border let this actor, or nobody, break or build there. */
    boolean mayChange(Pos pos, @Nullable Actor actor);

    /**
     * Takes a block out with no drops, spill, sound or particles, leaving its water if it is waterlogged. Neighbours
     * react as they do to any removal.
     *
     * @return its block entity's data, in any form that {@link #place} and {@link #drop} read, or null if it has none
     */
    byte @Nullable [] take(Pos pos);

    /** Puts a taken block into a cell that is free, and returns false if the game would not have it. */
    boolean place(Pos pos, int state, byte @Nullable [] data);

    /**
     * Drops a taken block there as items: its contents always and exactly once, and if asked its loot, as for a tool
     * without enchantments.
     */
    void drop(Pos pos, int state, byte @Nullable [] data, boolean withLoot);

    /** Breaks a block that stands, with the drops of {@link #drop}. The core plays the sound and the particles. */
    void destroy(Pos pos, boolean withLoot);

    /** Breaks a block that was just placed, and drops the item that placed it: stone for stone, glass for glass. */
    void refund(Pos pos);

    /** A copy of the data that {@link #take} would return, leaving the block as it is. */
    byte @Nullable [] dataAt(Pos pos);

    /** A container's data less exactly those stacks, or null if they cannot all be taken out. It changes no block. */
    default byte @Nullable [] dataWithout(Pos pos, int state, byte[] data, List<Stack> missing) {
        return null;
    }

    /** The data of a broken block, less what it has let go that no undo takes back, such as a furnace's experience. */
    default byte[] dataOnceBroken(byte[] data) {
        return data;
    }

    /** As {@link #place}, for an undo: exactly that state, with no update of or by its neighbours. */
    boolean restore(Pos pos, int state, byte @Nullable [] data);

    /** Runs the step, and returns every item that this dimension dropped during it; null if the host cannot tell. */
    @Nullable
    List<Drop> collectDrops(Runnable step);

    /** The dropped items that lie in the loaded part of the box. */
    List<? extends HostItem> items(Vec3 min, Vec3 max);

    /** Spectators included. */
    List<? extends HostPlayer> players();

    /** The living entities, vehicles and items that touch the box, without spectators. */
    List<? extends HostEntity> entities(Vec3 min, Vec3 max);

    /** A picture of a block that nobody sees yet, or null if this host cannot draw one. */
    @Nullable
    Display newDisplay(int state, Vec3 anchor);

    /** The same at full brightness and scaled by {@link Display#SHELL_SCALE}, so that it coats a block. */
    @Nullable
    Display newShell(int state, Vec3 anchor);

    /** The biome's id, for a cell that is loaded. */
    String biomeAt(Pos pos);

    boolean isThundering();

    boolean isRaining();

    /** What the container in a loaded cell holds, each slot by its share of a full stack. 0 for any other block. */
    float stacksAt(Pos pos);
}
