package net.minecraft.world.level.chunk;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import net.minecraft.network.FriendlyByteBuf;

public class PalettedContainer<T> {
    private static final int DIRECT_BITS = 15;

    /** The ids that clients are sent, which a mod may change. */
    public ToIntFunction<T> networkIds;

    private final List<T> palette = new ArrayList<>();
    private final short[] cells = new short[4096];

    PalettedContainer(T first, ToIntFunction<T> networkIds) {
        palette.add(first);
        this.networkIds = networkIds;
    }

    T get(int cell) {
        return palette.get(cells[cell]);
    }

    void set(int cell, T value) {
        if (!palette.contains(value)) {
            palette.add(value);
        }
        cells[cell] = (short) palette.indexOf(value);
    }

    public boolean maybeHas(Predicate<T> predicate) {
        return palette.size() > 256 || palette.stream().anyMatch(predicate);
    }

    public void write(FriendlyByteBuf buffer) {
        boolean isDirect = palette.size() > 256;
        int needed = Integer.SIZE - Integer.numberOfLeadingZeros(palette.size() - 1);
        int bits = isDirect ? DIRECT_BITS : needed == 0 ? 0 : Math.max(4, needed);
        buffer.source.writeByte(bits);
        if (!isDirect) {
            if (bits > 0) {
                buffer.writeVarInt(palette.size());
            }
            palette.forEach(value -> buffer.writeVarInt(networkIds.applyAsInt(value)));
        }
        for (int cell = 0; bits > 0 && cell < cells.length; ) {
            long word = 0;
            for (int shift = 0; shift + bits <= Long.SIZE && cell < cells.length; shift += bits, cell++) {
                word |= (long) (isDirect ? networkIds.applyAsInt(get(cell)) : cells[cell]) << shift;
            }
            buffer.source.writeLong(word);
        }
    }
}
