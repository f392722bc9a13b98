package dev.corbel.minestom.adapter;

import dev.corbel.host.Sections;
import dev.corbel.protocol.Cells;
import net.minestom.server.instance.palette.Palette;
import net.minestom.server.network.NetworkBuffer;

/** Reads a section in the packing that Minestom shares with the game, by way of its network form. */
final class Palettes {
    private Palettes() {}

    static Cells toCells(Palette palette) {
        int bits = palette.bitsPerEntry();
        long[] words = palette.indexedValues();
        if (bits == 0 || words == null) {
            return Sections.uniform(palette.get(0, 0, 0));
        }
        if (bits > Palette.BLOCK_PALETTE_MAX_BITS) {
            return Sections.packed(new int[0], bits, words.clone());
        }
        NetworkBuffer buffer = NetworkBuffer.resizableBuffer(words.length * Long.BYTES + 1024);
        buffer.write(Palette.BLOCK_SERIALIZER, palette);
        buffer.read(NetworkBuffer.BYTE);
        return Sections.packed(buffer.read(NetworkBuffer.VAR_INT_ARRAY), bits, words.clone());
    }
}
