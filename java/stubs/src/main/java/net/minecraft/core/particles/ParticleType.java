package net.minecraft.core.particles;

public class ParticleType<T extends ParticleOptions> {}
