package net.minecraft.world;

public interface InteractionResult {}
