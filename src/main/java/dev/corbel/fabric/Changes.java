package dev.corbel.fabric;

import dev.corbel.fabric.world.Places;
import dev.corbel.host.Actor;
import dev.corbel.host.WorldObserver;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Geometry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.item.BlockItem;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;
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
    private static final Map<Object, WorldObserver> OBSERVERS = new ConcurrentHashMap<>();
    private static final ThreadLocal<Write> WRITES = ThreadLocal.withInitial(Write::new);

    private Changes() {}

    static void watch(ServerLevel level, WorldObserver observer) {
        OBSERVERS.put(level, observer);
    }

    static void close(ServerLevel level) {
        try {
            WorldObserver observer = OBSERVERS.get(level);
            if (observer != null) {
                observer.close();
            }
        } finally {
            forget(level);
        }
    }

    static @Nullable WorldObserver observerOf(Object level) {
        return OBSERVERS.get(level);
    }

    static void forget(ServerLevel level) {
        OBSERVERS.remove(level);
    }

    /** Asking the level for this chunk now would hang the server. */
    static void chunkLoaded(ServerLevel level, LevelChunk chunk) {
        WorldObserver observer = OBSERVERS.get(level);
        if (observer != null) {
            observer.chunkLoaded(chunk.getPos().x(), chunk.getPos().z());
        }
    }

    static void chunkUnloaded(ServerLevel level, LevelChunk chunk) {
        WorldObserver observer = OBSERVERS.get(level);
        if (observer != null) {
            observer.chunkUnloaded(chunk.getPos().x(), chunk.getPos().z());
        }
    }

    public static void beforeWrite(LevelChunk chunk, BlockPos pos) {
        try {
            // A client's levels use the same chunk class, and have no observer.
            WorldObserver observer = OBSERVERS.get(chunk.getLevel());
            if (observer != null) {
                WRITES.get().begin(observer, chunk, pos);
            }
        } catch (RuntimeException | LinkageError fault) {
            Guard.report("watching a block", fault);
        }
    }

    /** Reports this thread's last write, if that is still to do. */
    public static void settle() {
        try {
            WRITES.get().report();
        } catch (RuntimeException | LinkageError fault) {
            Guard.report("watching a block", fault);
        }
    }

    /** For a change whose author the game names only afterwards. */
    public static void attribute(ServerLevel level, Cause cause, Vec3 at, Entity source) {
        WorldObserver observer = OBSERVERS.get(level);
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

    /** One for each thread, used again and again. */
    private static final class Write {
        // The caller's position may be a mutable one, which it moves on.
        private final BlockPos.MutableBlockPos pos = new BlockPos.MutableBlockPos();
        private @Nullable WorldObserver observer;
        private @Nullable LevelChunk chunk;
        private @Nullable BlockState before;
        private Causes.@Nullable Scope scope;

        void begin(WorldObserver observer, LevelChunk chunk, BlockPos at) {
            report();
            pos.set(at.getX(), at.getY(), at.getZ());
            this.before = chunk.getBlockState(pos);
            this.observer = observer;
            this.chunk = chunk;
            this.scope = Causes.current();
        }

        @SuppressWarnings("ReferenceEquality")
        void report() {
            WorldObserver observer = this.observer;
            LevelChunk chunk = this.chunk;
            this.observer = null;
            this.chunk = null;
            if (observer == null || chunk == null || before == null) {
                return;
            }
            BlockState after = chunk.getBlockState(pos);
            if (after != before) {
                observer.blockChanged(
                        pos.getX(),
                        pos.getY(),
                        pos.getZ(),
                        Block.getId(before),
                        Block.getId(after),
                        scope == null ? Cause.OTHER : scope.nextChange(after.getBlock() == before.getBlock()),
                        scope == null ? null : scope.actor());
            }
        }
    }
}
