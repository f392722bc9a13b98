package net.minecraft.commands.arguments.blocks;

import net.minecraft.world.level.block.state.BlockState;

public class BlockStateParser {
    public static String serialize(BlockState state) {
        return state.getBlock().name + (state.properties.isEmpty() ? "" : "[" + state.properties + "]");
    }
}
