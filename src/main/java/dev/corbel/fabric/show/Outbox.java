package dev.corbel.fabric.show;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import net.minecraft.network.protocol.Packet;
import net.minecraft.network.protocol.game.ClientGamePacketListener;
import net.minecraft.network.protocol.game.ClientboundBundlePacket;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;

/** Gathers a tick's effects into one bundle for each player: one write to the socket, and one frame on the client. */
public final class Outbox {
    /** A client leaves the server over a larger bundle than 4,096. */
    private static final int MAX_BUNDLE_SIZE = 4000;

    private final IdentityHashMap<ServerPlayer, Batch> batches = new IdentityHashMap<>();

    private record Batch(Level level, List<Packet<? super ClientGamePacketListener>> packets) {}

    void add(ServerPlayer player, Packet<? super ClientGamePacketListener> packet) {
        batches.computeIfAbsent(player, _ -> new Batch(levelOf(player), new ArrayList<>()))
                .packets()
                .add(packet);
    }

    public void flush() {
        try {
            batches.forEach(Outbox::send);
        } finally {
            batches.clear();
        }
    }

    private static void send(ServerPlayer player, Batch batch) {
        // Whoever has gone through a portal since would see these in the wrong dimension.
        if (!batch.level().equals(levelOf(player))) {
            return;
        }
        List<Packet<? super ClientGamePacketListener>> packets = batch.packets();
        for (int from = 0; from < packets.size(); from += MAX_BUNDLE_SIZE) {
            int to = Math.min(from + MAX_BUNDLE_SIZE, packets.size());
            player.connection.send(new ClientboundBundlePacket(packets.subList(from, to)));
        }
    }

    private static Level levelOf(Entity entity) {
        return entity.level();
    }
}
