package net.minecraft.nbt;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;

public class NbtIo {
    public static void write(CompoundTag tag, DataOutput output) throws IOException {
        output.writeInt(tag.items.size());
        for (Map.Entry<String, Integer> item : tag.items.entrySet()) {
            output.writeUTF(item.getKey());
            output.writeInt(item.getValue());
        }
    }

    public static CompoundTag read(DataInput input) throws IOException {
        CompoundTag tag = new CompoundTag();
        for (int left = input.readInt(); left > 0; left--) {
            tag.items.put(input.readUTF(), input.readInt());
        }
        return tag;
    }
}
