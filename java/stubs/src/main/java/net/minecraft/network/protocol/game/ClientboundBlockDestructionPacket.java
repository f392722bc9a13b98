package net.minecraft.network.protocol.game;

import net.minecraft.core.BlockPos;
import net.minecraft.network.protocol.Packet;

public record ClientboundBlockDestructionPacket(int id, BlockPos pos, int progress)
        implements Packet<ClientGamePacketListener> {}
