package net.minecraft.network.protocol.game;

import net.minecraft.core.particles.ParticleOptions;
import net.minecraft.network.protocol.Packet;

public record ClientboundLevelParticlesPacket(
        ParticleOptions particle,
        boolean overrideLimiter,
        boolean alwaysShow,
        double x,
        double y,
        double z,
        float xDist,
        float yDist,
        float zDist,
        float maxSpeed,
        int count)
        implements Packet<ClientGamePacketListener> {}
