package net.minecraft.core.particles;

import net.minecraft.world.level.block.state.BlockState;

public class BlockParticleOption implements ParticleOptions {
    public final ParticleType<BlockParticleOption> type;
    public final BlockState state;

    public BlockParticleOption(ParticleType<BlockParticleOption> type, BlockState state) {
        this.type = type;
        this.state = state;
    }
}
