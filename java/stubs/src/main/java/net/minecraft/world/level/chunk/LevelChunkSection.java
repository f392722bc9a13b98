package net.minecraft.world.level.chunk;

import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;

public class LevelChunkSection {
    private final PalettedContainer<BlockState> states = new PalettedContainer<>(Block.stateById(0), Block::getId);
    private int blockCount;

    public boolean hasOnlyAir() {
        return blockCount == 0;
    }

    public PalettedContainer<BlockState> getStates() {
        return states;
    }

    public BlockState getBlockState(int x, int y, int z) {
        return states.get(y * 256 + z * 16 + x);
    }

    public BlockState setBlockState(int x, int y, int z, BlockState state) {
        BlockState old = getBlockState(x, y, z);
        states.set(y * 256 + z * 16 + x, state);
        blockCount += (state.isAir() ? 0 : 1) - (old.isAir() ? 0 : 1);
        return old;
    }
}
