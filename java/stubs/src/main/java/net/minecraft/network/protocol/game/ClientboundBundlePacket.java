package net.minecraft.network.protocol.game;

import net.minecraft.network.protocol.Packet;

public record ClientboundBundlePacket(Iterable<Packet<? super ClientGamePacketListener>> packets)
        implements Packet<ClientGamePacketListener> {}
