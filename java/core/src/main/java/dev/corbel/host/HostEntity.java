package dev.corbel.host;

import dev.corbel.protocol.EntityKind;
import dev.corbel.protocol.Vec3;
import org.jspecify.annotations.Nullable;

/** The core keeps one of these for a few ticks, so its entity may be gone by the time of a push. */
public interface HostEntity {
    int id();

    EntityKind kind();

    /** Of the feet. */
    Vec3 position();

    /** In blocks a tick. For a player, how far they have really moved. */
    Vec3 velocity();

    float height();

    float width();

    /** Whether it is a player in creative flight, whom the wind leaves alone. */
    boolean isFlying();

    /** Whether claims let this actor, or nobody, hurt or move it. */
    boolean mayBeHarmedBy(@Nullable Actor actor);

    /** As a falling block does. Does nothing to an entity that is not alive. */
    void hurt(float halfHearts);

    /** Adds to its velocity, in blocks a tick, and tells the clients. A pushed player is not kicked for flying. */
    void push(Vec3 change);
}
