package net.minecraft.server.players;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

public class ServerOpList {
    public final Set<UUID> ids = new HashSet<>();

    public boolean isEmpty() {
        return ids.isEmpty();
    }
}
