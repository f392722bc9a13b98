package net.minecraft.core.particles;

public class SimpleParticleType extends ParticleType<SimpleParticleType> implements ParticleOptions {}
