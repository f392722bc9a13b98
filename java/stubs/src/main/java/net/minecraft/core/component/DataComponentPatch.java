package net.minecraft.core.component;

import com.mojang.serialization.Codec;
import net.minecraft.nbt.CompoundTag;

public record DataComponentPatch(CompoundTag data) {
    public static final Codec<DataComponentPatch> CODEC = DataComponentPatch::data;

    public boolean isEmpty() {
        return data.items.isEmpty();
    }
}
