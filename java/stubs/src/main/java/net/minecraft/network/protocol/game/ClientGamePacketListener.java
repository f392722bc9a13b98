package net.minecraft.network.protocol.game;

public interface ClientGamePacketListener {}
