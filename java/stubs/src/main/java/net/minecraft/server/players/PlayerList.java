package net.minecraft.server.players;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import net.minecraft.server.level.ServerPlayer;

public class PlayerList {
    public final Map<UUID, ServerPlayer> online = new HashMap<>();
    private final ServerOpList ops = new ServerOpList();

    public ServerPlayer getPlayer(UUID uuid) {
        return online.get(uuid);
    }

    public ServerOpList getOps() {
        return ops;
    }

    public boolean isOp(NameAndId profile) {
        return ops.ids.contains(profile.id());
    }
}
