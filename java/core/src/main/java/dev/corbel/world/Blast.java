package dev.corbel.world;

import dev.corbel.host.Actor;
import dev.corbel.protocol.Pos;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One of the game's explosions, between the choosing of its crater and the breaking of it. */
public final class Blast {
    private final Pos centre;
    private final float power;
    private final @Nullable Actor actor;
    private final List<Pos> crater;
    private final Consumer<List<Pos>> breaker;
    private final Set<Pos> broken = new HashSet<>();
    private boolean isBreaking;

    Blast(Pos centre, float power, @Nullable Actor actor, List<Pos> crater, Consumer<List<Pos>> breaker) {
        this.centre = centre;
        this.power = power;
        this.actor = actor;
        this.crater = crater;
        this.breaker = breaker;
    }

    public Pos centre() {
        return centre;
    }

    public float power() {
        return power;
    }

    public @Nullable Actor actor() {
        return actor;
    }

    public List<Pos> crater() {
        return crater;
    }

    /** Has the game break these cells. */
    public void breakCells(List<Pos> cells) {
        broken.addAll(cells);
        isBreaking = true;
        breaker.accept(cells);
        isBreaking = false;
    }

    void breakTheRest() {
        breakCells(crater.stream().filter(pos -> !broken.contains(pos)).toList());
    }

    /** After a fault: whether it was the game's own. */
    boolean wasBreaking() {
        return isBreaking;
    }
}
