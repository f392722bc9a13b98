package net.minecraft.core.component;

import net.minecraft.nbt.CompoundTag;

public interface DataComponentMap {
    CompoundTag data();
}
