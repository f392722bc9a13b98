package dev.corbel.fabric.world;

import dev.corbel.host.Sections;
import dev.corbel.protocol.Cells;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.minecraft.network.FriendlyByteBuf;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.chunk.LevelChunkSection;
import org.jspecify.annotations.Nullable;

/** Copies a section's packed words whole, as the game writes them for a client, instead of asking for 4,096 cells. */
final class PackedSections {
    private static final int MAX_PALETTE_BITS = 8;

    private PackedSections() {}

    /** Null for a section with no palette, or one that a mod disguises for clients, as Polymer does. */
    static @Nullable Cells read(LevelChunkSection section) {
        ByteBuf bytes = Unpooled.buffer(Sections.CELL_COUNT + 1024);
        FriendlyByteBuf game = new FriendlyByteBuf(bytes);
        section.getStates().write(game);
        int bits = bytes.readUnsignedByte();
        if (bits > MAX_PALETTE_BITS) {
            return null;
        }
        int[] palette = new int[bits == 0 ? 1 : game.readVarInt()];
        Arrays.setAll(palette, _ -> game.readVarInt());
        long[] words = new long[bits == 0 ? 0 : Math.ceilDiv(Sections.CELL_COUNT, Long.SIZE / bits)];
        if (bytes.readableBytes() != words.length * Long.BYTES || !Arrays.equals(palette, truePalette(section))) {
            return null;
        }
        bytes.nioBuffer().asLongBuffer().get(words);
        return Sections.packed(palette, bits, words);
    }

    /** A search that finds nothing is shown each entry in turn. */
    private static int[] truePalette(LevelChunkSection section) {
        IntStream.Builder ids = IntStream.builder();
        section.getStates().maybeHas(state -> {
            ids.add(Block.getId(state));
            return false;
        });
        return ids.build().toArray();
    }
}
