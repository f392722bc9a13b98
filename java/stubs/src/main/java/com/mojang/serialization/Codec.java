package com.mojang.serialization;

import net.minecraft.nbt.CompoundTag;

public interface Codec<T> {
    CompoundTag encode(T value);
}
