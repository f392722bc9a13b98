package net.minecraft.network;

import io.netty.buffer.ByteBuf;

public class FriendlyByteBuf {
    public final ByteBuf source;

    public FriendlyByteBuf(ByteBuf source) {
        this.source = source;
    }

    public int readVarInt() {
        int next = source.readByte();
        return next >= 0 ? next : (next & 0x7f) | (readVarInt() << 7);
    }

    public void writeVarInt(int value) {
        source.writeByte(value < 0x80 ? value : (value | 0x80));
        if (value >= 0x80) {
            writeVarInt(value >> 7);
        }
    }
}
