package dev.corbel.apply;

import dev.corbel.host.Actor;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Level;
import org.jspecify.annotations.Nullable;

/** Other mods' say in what Corbel changes, beside the host's claims. */
public interface Veto {
    boolean forbids(Level level, Pos pos, boolean isLanding, @Nullable Actor actor);
}
