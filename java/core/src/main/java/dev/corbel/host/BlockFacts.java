package dev.corbel.host;

import java.util.List;

/**
 * One block and all its states, which take consecutive ids after those of the block before it.
 *
 * @param name with its namespace, as are the tags
 * @param hardness negative if unbreakable
 * @param breakSound the id of its break sound, such as {@code minecraft:block.wood.break}
 */
public record BlockFacts(
        String name,
        List<String> tags,
        float hardness,
        float blastResistance,
        float friction,
        String breakSound,
        Piston piston,
        boolean burnable,
        boolean blockEntity,
        List<State> states) {

    /** In the order of the game's own push reactions. */
    public enum Piston {
        NORMAL,
        DESTROY,
        BLOCK,
        IGNORE,
        PUSH_ONLY
    }

    /**
     * One state of a block.
     *
     * @param properties as in a command, without the brackets: {@code half=top,waterlogged=false}
     * @param volume of the collision shape within the cell, from 0 to 1
     * @param liquid a fluid block, not a waterlogged solid
     */
    public record State(
            String properties,
            float volume,
            int light,
            boolean air,
            boolean liquid,
            boolean replaceable,
            boolean isDefault) {}
}
