package dev.corbel.fabric.world;

import net.minecraft.world.level.block.state.BlockState;

final class BreakSounds {
    private BreakSounds() {}

    static String of(BlockState state) {
        return state.getSoundType().getBreakSound().location().toString();
    }
}
