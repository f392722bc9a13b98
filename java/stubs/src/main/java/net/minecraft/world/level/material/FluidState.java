package net.minecraft.world.level.material;

import net.minecraft.world.level.block.state.BlockState;

public record FluidState(BlockState createLegacyBlock) {}
