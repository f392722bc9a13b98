package dev.corbel.minestom.server;

import dev.corbel.protocol.Pos;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.minestom.server.MinecraftServer;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.Section;
import net.minestom.server.instance.block.Block;
import net.minestom.server.registry.RegistryKey;
import net.minestom.server.world.DimensionType;
import net.minestom.server.world.biome.Biome;

/** Where a world's chunks come from before anything has changed them. */
interface Terrain {
    /** The height of the generated plain's grass. */
    int SURFACE_Y = 63;

    RegistryKey<DimensionType> dimension();

    /** A column with finished chunks around it. Its height means nothing. */
    Pos middle();

    /** Fills a new chunk, or returns false if there is nothing there. */
    boolean fill(Chunk chunk);

    /** Grass on a little dirt, on solid stone down to the bedrock. */
    static Terrain plain() {
        return new Layers(y -> y < -63
                ? Block.BEDROCK
                : y < SURFACE_Y - 2
                        ? Block.STONE
                        : y < SURFACE_Y ? Block.DIRT : y == SURFACE_Y ? Block.GRASS_BLOCK : Block.AIR);
    }

    /** An overworld that is the same in every column. */
    record Layers(IntFunction<Block> blockAtHeight) implements Terrain {
        @Override
        public RegistryKey<DimensionType> dimension() {
            return DimensionType.OVERWORLD;
        }

        @Override
        public Pos middle() {
            return new Pos(0, 0, 0);
        }

        @Override
        public boolean fill(Chunk chunk) {
            for (int sectionY = chunk.getMinSection(); sectionY < chunk.getMaxSection(); sectionY++) {
                int bottom = sectionY << 4;
                int[] states = IntStream.range(bottom, bottom + 16)
                        .map(y -> blockAtHeight.apply(y).stateId())
                        .toArray();
                Section section = chunk.getSection(sectionY);
                if (Arrays.stream(states).allMatch(state -> state == states[0])) {
                    section.blockPalette().fill(states[0]);
                } else {
                    section.blockPalette().setAll((_, y, _) -> states[y]);
                }
                section.biomePalette().fill(MinecraftServer.getBiomeRegistry().getId(Biome.PLAINS));
            }
            return true;
        }
    }
}
