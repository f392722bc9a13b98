package dev.corbel.surroundings;

import dev.corbel.protocol.Pos;
import dev.corbel.world.Level;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Says where no rain falls while it rains elsewhere. */
final class Climate {
    /** The game's biomes that get nothing, or snow. */
    private static final Set<String> RAINLESS = Set.of(
            "minecraft:badlands",
            "minecraft:desert",
            "minecraft:eroded_badlands",
            "minecraft:frozen_ocean",
            "minecraft:frozen_peaks",
            "minecraft:frozen_river",
            "minecraft:grove",
            "minecraft:ice_spikes",
            "minecraft:jagged_peaks",
            "minecraft:savanna",
            "minecraft:savanna_plateau",
            "minecraft:snowy_beach",
            "minecraft:snowy_plains",
            "minecraft:snowy_slopes",
            "minecraft:snowy_taiga",
            "minecraft:the_void",
            "minecraft:windswept_savanna",
            "minecraft:wooded_badlands");

    private Climate() {}

    /** A cell of each such chunk that touches a player's own. It is at the top, where no cave has its own biome. */
    static List<Pos> dryChunks(Level level, List<Pos> around) {
        Set<Pos> middles = new LinkedHashSet<>();
        for (Pos pos : around) {
            for (int dx = -16; dx <= 16; dx += 16) {
                for (int dz = -16; dz <= 16; dz += 16) {
                    middles.add(level.clamp(
                            new Pos((pos.x() & ~15) + dx + 8, Integer.MAX_VALUE, (pos.z() & ~15) + dz + 8)));
                }
            }
        }
        return middles.stream()
                .filter(pos ->
                        level.isLoaded(pos) && RAINLESS.contains(level.world().biomeAt(pos)))
                .toList();
    }
}
