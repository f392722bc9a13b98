package net.minecraft.nbt;

public interface Tag {}
