package net.minecraft.core.registries;

import net.minecraft.core.DefaultedRegistry;
import net.minecraft.core.Registry;
import net.minecraft.core.particles.ParticleType;
import net.minecraft.core.particles.ParticleTypes;
import net.minecraft.resources.Identifier;
import net.minecraft.world.level.block.Block;

public class BuiltInRegistries {
    public static final DefaultedRegistry<Block> BLOCK = block -> Identifier.parse(block.name);
    public static final Registry<ParticleType<?>> PARTICLE_TYPE = ParticleTypes::find;
}
