package dev.corbel.host;

import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Missile;
import dev.corbel.protocol.Pos;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where an adapter reports what happens in one dimension. The reports may come from any thread, and while the core is
 * itself changing a block. They never throw, and never call back into the world.
 */
public interface WorldObserver {
    /** A repeated load and an unmatched unload do no harm. */
    void chunkLoaded(int chunkX, int chunkZ);

    void chunkUnloaded(int chunkX, int chunkZ);

    /**
     * True once this tick has had more changes than the engine will hear of. Until it is false again, {@link
     * #blockChanged} would do nothing, so an adapter asks first and spares itself the work. It reads one field.
     */
    default boolean isFlooded() {
        return false;
    }

    /** For every change, in order, Corbel's own included. It allocates nothing. */
    void blockChanged(int x, int y, int z, int before, int after, Cause cause, @Nullable Actor actor);

    /** Names the cause of this tick's changes at that cell which were reported as {@code OTHER}. */
    void attribute(int x, int y, int z, Cause cause, @Nullable Actor actor);

    /**
     * On the server thread, in place of the game's own breaking of a crater. The breaker does that for the cells that
     * it is given, each at most once, with the cause {@code EXPLOSION}; what it throws passes through. Built blocks are
     * left out, for the blast model to decide. TNT has a power of 4.
     */
    void explode(Pos centre, float power, @Nullable Actor actor, List<Pos> crater, Consumer<List<Pos>> breaker);

    /** On the server thread: a projectile has hit that block. The actor is its owner, if that is a player. */
    void struck(Pos block, Missile kind, double blocksPerTick, @Nullable Actor actor);

    /** On the server thread, before the dimension's last save: what is in the air there is put back or dropped. */
    void close();
}
