package net.minecraft.network.protocol.game;

import java.util.UUID;
import net.minecraft.network.protocol.Packet;
import net.minecraft.world.entity.EntityType;
import net.minecraft.world.phys.Vec3;

public record ClientboundAddEntityPacket(
        int id,
        UUID uuid,
        double x,
        double y,
        double z,
        float xRot,
        float yRot,
        EntityType<?> type,
        int data,
        Vec3 movement,
        double yHeadRot)
        implements Packet<ClientGamePacketListener> {}
