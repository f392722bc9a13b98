package net.minecraft.network.syncher;

@SuppressWarnings("UnusedTypeParameter")
public record EntityDataAccessor<T>(String name) {}
