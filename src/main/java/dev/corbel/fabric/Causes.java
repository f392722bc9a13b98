package dev.corbel.fabric;

import dev.corbel.host.Actor;
import dev.corbel.protocol.Cause;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells what is behind a block change, by which of the game's methods its thread is inside. */
public final class Causes {
    private static final ThreadLocal<@Nullable Scope> CURRENT = new ThreadLocal<>();

    private Causes() {}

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
        Cause nextChange(boolean keepsItsBlock) {
            boolean isSideEffect = cause == Cause.PLACE && hasChanged && keepsItsBlock;
            hasChanged = true;
            return isSideEffect ? Cause.OTHER : cause;
        }
    }

    static @Nullable Scope current() {
        return CURRENT.get();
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
        Scope outer = CURRENT.get();
        CURRENT.set(new Scope(cause, actorOf(entity)));
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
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
