package dev.corbel.fabric.show;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import net.minecraft.network.protocol.Packet;
import net.minecraft.network.protocol.game.ClientGamePacketListener;
import net.minecraft.network.protocol.game.ClientboundBundlePacket;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.server.network.ServerGamePacketListenerImpl;

/** Gathers a tick's effects into one bundle for each player: one write to the socket, and one frame on the client. */
public final class Outbox {
    /** A client leaves the server over a larger bundle than 4,096. */
    private static final int MAX_BUNDLE_SIZE = 4000;

    /** By connection, which outlives a respawn, so that a client's packets stay in order. */
    private final IdentityHashMap<ServerGamePacketListenerImpl, List<Packet<? super ClientGamePacketListener>>>
            batches = new IdentityHashMap<>();

    void add(ServerPlayer player, Packet<? super ClientGamePacketListener> packet) {
        batches.computeIfAbsent(player.connection, _ -> new ArrayList<>()).add(packet);
    }

    public void flush() {
        try {
            batches.forEach((connection, packets) -> {
                for (int from = 0; from < packets.size(); from += MAX_BUNDLE_SIZE) {
                    int to = Math.min(from + MAX_BUNDLE_SIZE, packets.size());
                    connection.send(new ClientboundBundlePacket(packets.subList(from, to)));
                }
            });
        } finally {
            batches.clear();
        }
    }
}
