package net.minecraft.server.network;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.network.protocol.Packet;
import net.minecraft.network.protocol.game.ClientboundBundlePacket;

public class ServerGamePacketListenerImpl {
    /** What the client has been sent, with bundles opened. */
    public final List<Packet<?>> sent = new ArrayList<>();

    public int aboveGroundTickCount;

    public void send(Packet<?> packet) {
        if (!(packet instanceof ClientboundBundlePacket bundle)) {
            sent.add(packet);
            return;
        }
        int before = sent.size();
        bundle.packets().forEach(sent::add);
        if (sent.size() - before > 4096) {
            throw new IllegalStateException("Too many packets in a bundle");
        }
    }

    public void resetFlyingTicks() {
        aboveGroundTickCount = 0;
    }
}
