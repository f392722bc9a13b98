package net.minecraft.world.entity;

public class EntityType<T> {}
