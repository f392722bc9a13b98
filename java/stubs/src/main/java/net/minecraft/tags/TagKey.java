package net.minecraft.tags;

import net.minecraft.resources.Identifier;

@SuppressWarnings("UnusedTypeParameter")
public record TagKey<T>(Identifier location) {}
