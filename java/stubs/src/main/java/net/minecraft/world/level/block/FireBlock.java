package net.minecraft.world.level.block;

import com.google.gson.JsonObject;
import net.minecraft.core.BlockPos;
import net.minecraft.util.RandomSource;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.state.BlockState;

@SuppressWarnings("UnusedVariable") // The parameters are the game's.
public class FireBlock extends Block {
    public FireBlock(JsonObject facts) {
        super(facts);
    }

    public void burn(Level level, BlockPos pos) {
        checkBurnOut(level, pos, 0, null, 0);
    }

    private void checkBurnOut(Level level, BlockPos pos, int chance, RandomSource random, int age) {
        if (getBurnOdds(level.getBlockState(pos)) > 0) {
            level.destroyBlock(pos, false);
        }
    }

    private int getBurnOdds(BlockState state) {
        return state.getBlock().facts.get("burnable").getAsBoolean() ? 20 : 0;
    }
}
