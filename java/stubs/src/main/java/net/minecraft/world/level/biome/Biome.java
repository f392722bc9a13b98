package net.minecraft.world.level.biome;

public final class Biome {}
