package net.minecraft.world.level.chunk;

public abstract class ChunkGenerator {}
