package dev.corbel.fabric;

import dev.corbel.host.Actor;
import java.util.UUID;
import net.minecraft.server.level.ServerPlayer;
import org.jspecify.annotations.Nullable;

/** A player as they were at the time of a change. It keeps no entity alive, and any thread may read it. */
record Culprit(UUID uuid, String name, boolean isCreative) implements Actor {
    static @Nullable Culprit of(@Nullable Object entity) {
        return entity instanceof ServerPlayer player
                ? new Culprit(player.getUUID(), player.getPlainTextName(), player.isCreative())
                : null;
    }
}
