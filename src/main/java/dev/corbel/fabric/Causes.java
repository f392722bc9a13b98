package dev.corbel.fabric;

import dev.corbel.host.Actor;
import dev.corbel.protocol.Cause;
import java.util.function.Supplier;
import net.minecraft.world.level.block.Block;
import org.jspecify.annotations.Nullable;

/** Tells what is behind a block change, by which of the game's methods its thread is inside. */
public final class Causes {
    private static final PerThread<Innermost> INNERMOST = new PerThread<>(Innermost::new);

    private Causes() {}

    private static final class Innermost {
        @Nullable
        Scope scope;
    }

    /** One call of a hooked method. */
    static final class Scope {
        private final Cause cause;
        private final @Nullable Actor actor;
        private boolean hasChanged;

        private Scope(Cause cause, @Nullable Actor actor) {
            this.cause = cause;
            this.actor = actor;
        }

        @Nullable
        Actor actor() {
            return actor;
        }

        /** A placement also reshapes fences and walls beside it, which does not make those the player's work. */
        Cause nextChange(int before, int after) {
            boolean isSideEffect = cause == Cause.PLACE
                    && hasChanged
                    && Block.stateById(before)
                            .getBlock()
                            .equals(Block.stateById(after).getBlock());
            hasChanged = true;
            return isSideEffect ? Cause.OTHER : cause;
        }
    }

    static @Nullable Scope current() {
        return INNERMOST.get().scope;
    }

    /** Runs the game's own code, and lays the changes that it makes to this cause and to nobody. */
    public static <T extends @Nullable Object> T during(Cause cause, Supplier<T> work) {
        return during(cause, () -> null, work);
    }

    /** The same, for the entity behind them, if that is a player. */
    public static <T extends @Nullable Object> T during(
            Cause cause, Supplier<@Nullable Object> entity, Supplier<T> work) {
        if (!Guard.isArmed()) {
            return work.get();
        }
        Innermost innermost = INNERMOST.get();
        Scope outer = innermost.scope;
        innermost.scope = new Scope(cause, actorOf(entity));
        try {
            return work.get();
        } finally {
            innermost.scope = outer;
        }
    }

    private static @Nullable Actor actorOf(Supplier<@Nullable Object> entity) {
        try {
            return Culprit.of(entity.get());
        } catch (RuntimeException | LinkageError fault) {
            Guard.report("looking for the player behind a change", fault);
            return null;
        }
    }
}
