package net.minecraft.core;

import net.minecraft.resources.Identifier;

public interface DefaultedRegistry<T> {
    Identifier getKey(T value);

    T getValue(Identifier key);
}
