package dev.corbel.fabric;

import dev.corbel.fabric.world.Places;
import dev.corbel.host.Actor;
import dev.corbel.host.WorldObserver;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Geometry;
import java.util.stream.Stream;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.item.BlockItem;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.phys.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Reports what happens to chunks and blocks.
 *
 * <p>The game writes a cell, and then runs callbacks that may change it again, all inside one call. So neither that
 * call's argument nor its result gives the changes in order. Instead the cell is noted on the way in, and read again at
 * the next hook on that thread, be that the way out or a nested way in. This also holds if a mod cancels the write.
 */
public final class Changes {
    private static final PerThread<Write> WRITES = new PerThread<>(Write::new);

    /** There are few, and going through them is quicker than hashing. The array is replaced, never changed. */
    private static volatile Watched[] watched = {};

    private record Watched(Object level, WorldObserver observer) {}

    private Changes() {}

    static synchronized void watch(ServerLevel level, WorldObserver observer) {
        forget(level);
        watched = Stream.concat(Stream.of(watched), Stream.of(new Watched(level, observer)))
                .toArray(Watched[]::new);
    }

    static void close(ServerLevel level) {
        try {
            WorldObserver observer = observerOf(level);
            if (observer != null) {
                observer.close();
            }
        } finally {
            forget(level);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    static @Nullable WorldObserver observerOf(Object level) {
        for (Watched each : watched) {
            if (each.level() == level) {
                return each.observer();
            }
        }
        return null;
    }

    static synchronized void forget(ServerLevel level) {
        watched = Stream.of(watched).filter(each -> !each.level().equals(level)).toArray(Watched[]::new);
    }

    /** Asking the level for this chunk now would hang the server. */
    static void chunkLoaded(ServerLevel level, LevelChunk chunk) {
        WorldObserver observer = observerOf(level);
        if (observer != null) {
            observer.chunkLoaded(chunk.getPos().x(), chunk.getPos().z());
        }
    }

    static void chunkUnloaded(ServerLevel level, LevelChunk chunk) {
        WorldObserver observer = observerOf(level);
        if (observer != null) {
            observer.chunkUnloaded(chunk.getPos().x(), chunk.getPos().z());
        }
    }

    /** Whether a write into this chunk is to be reported. It is small, so that a flood costs the game no call. */
    public static boolean isWatched(LevelChunk chunk) {
        // A client's levels use the same chunk class, and have no observer.
        WorldObserver observer = observerOf(chunk.getLevel());
        return observer != null && !observer.isFlooded();
    }

    public static void beforeWrite(LevelChunk chunk, BlockPos pos) {
        try {
            WRITES.get().begin(chunk, pos);
        } catch (RuntimeException | LinkageError fault) {
            Guard.report("watching a block", fault);
        }
    }

    /** Whether {@link #settle} has anything to do, and small for the same reason. */
    public static boolean isUnsettled() {
        return WRITES.get().chunk != null;
    }

    /** Reports this thread's last write, if that is still to do. */
    public static void settle() {
        try {
            WRITES.get().settle();
        } catch (RuntimeException | LinkageError fault) {
            Guard.report("watching a block", fault);
        }
    }

    /** For a change whose author the game names only afterwards. */
    public static void attribute(ServerLevel level, Cause cause, Vec3 at, Entity source) {
        WorldObserver observer = observerOf(level);
        if (observer == null || Causes.current() != null) {
            return;
        }
        Pos pos = Geometry.cell(Places.fromGame(at));
        Actor player = Culprit.of(source);
        if (player == null || cause != Cause.PLACE || couldBeBuilt(level, pos)) {
            observer.attribute(pos.x(), pos.y(), pos.z(), player == null ? Cause.MOB : cause, player);
        }
    }

    /** The game also says that a player places the ice under their Frost Walker boots, which is nobody's building. */
    private static boolean couldBeBuilt(ServerLevel level, Pos pos) {
        LevelChunk chunk = Places.chunkAt(level, pos);
        return chunk == null
                || chunk.getBlockState(Places.toGame(pos)).getBlock().asItem() instanceof BlockItem;
    }

    /** One for each thread, used again and again. It keeps few references, since the collector taxes storing each. */
    private static final class Write {
        // The caller's position may be a mutable one, which it moves on.
        private final BlockPos.MutableBlockPos pos = new BlockPos.MutableBlockPos();
        private @Nullable LevelChunk chunk;
        private Causes.@Nullable Scope scope;
        private int before;

        void begin(LevelChunk into, BlockPos at) {
            settle();
            pos.set(at.getX(), at.getY(), at.getZ());
            before = Block.getId(into.getBlockState(pos));
            scope = Causes.current();
            chunk = into;
        }

        void settle() {
            LevelChunk written = chunk;
            Causes.Scope within = scope;
            if (written == null) {
                return;
            }
            chunk = null;
            scope = null;
            int after = Block.getId(written.getBlockState(pos));
            WorldObserver observer = observerOf(written.getLevel());
            if (after != before && observer != null) {
                Cause cause = within == null ? Cause.OTHER : within.nextChange(before, after);
                Actor actor = within == null ? null : within.actor();
                observer.blockChanged(pos.getX(), pos.getY(), pos.getZ(), before, after, cause, actor);
            }
        }
    }
}
