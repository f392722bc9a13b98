package dev.corbel.fake;

import dev.corbel.host.BlockFacts;
import dev.corbel.world.BlockTable;
import java.util.List;
import java.util.stream.Stream;

/** A small block table with one of each kind that the core treats specially. */
public final class FakeBlocks {
    public static final List<BlockFacts> ALL = List.of(
            block("air", 0, ""),
            block("stone", 1, ""),
            block("bedrock", 1, ""),
            block("water", 0, "level=0", "level=1"),
            block("torch", 0, ""),
            block("oak_door", 0.2f, "half=lower", "half=upper"),
            block("red_bed", 0.5f, "facing=east,part=foot", "facing=east,part=head"),
            block(
                    "chest",
                    0.7f,
                    "type=single,waterlogged=false",
                    "type=single,waterlogged=true",
                    "type=left,waterlogged=false",
                    "type=left,waterlogged=true",
                    "type=right,waterlogged=false",
                    "type=right,waterlogged=true"),
            block("oak_slab", 0.5f, "type=bottom", "type=top", "type=double"),
            block("beehive", 1, "honey_level=0", "honey_level=5"),
            block("oak_sign", 0, ""),
            block("tnt", 1, ""),
            block("tall_grass", 0, "half=lower", "half=upper"));
    public static final BlockTable TABLE = new BlockTable(ALL);

    private FakeBlocks() {}

    public static int state(String description) {
        return TABLE.parse("minecraft:" + description).orElseThrow();
    }

    private static BlockFacts block(String name, float volume, String... states) {
        boolean isReplaceable = List.of("air", "water", "tall_grass").contains(name);
        return new BlockFacts(
                "minecraft:" + name,
                List.of(),
                name.equals("bedrock") ? -1 : 1.5f,
                name.equals("bedrock") ? Float.POSITIVE_INFINITY : 6,
                0.6f,
                "minecraft:block.stone.break",
                BlockFacts.Piston.NORMAL,
                false,
                name.equals("chest") || name.equals("oak_sign"),
                Stream.of(states)
                        .map(properties -> new BlockFacts.State(
                                properties,
                                volume,
                                0,
                                name.equals("air"),
                                name.equals("water"),
                                isReplaceable,
                                properties.equals(states[0])))
                        .toList());
    }
}
