package dev.corbel.fabric.world;

import dev.corbel.fabric.check.Hidden;
import net.minecraft.world.level.block.Blocks;
import net.minecraft.world.level.block.state.BlockState;

final class BurnOdds {
    private static final String GET_BURN_ODDS =
            "Lnet/minecraft/world/level/block/FireBlock;getBurnOdds(Lnet/minecraft/world/level/block/state/BlockState;)I";

    private BurnOdds() {}

    static int of(BlockState state) {
        return (Integer) Hidden.use(GET_BURN_ODDS, Blocks.FIRE, state);
    }
}
