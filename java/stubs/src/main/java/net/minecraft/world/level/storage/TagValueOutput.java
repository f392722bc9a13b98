package net.minecraft.world.level.storage;

import com.mojang.serialization.Codec;
import net.minecraft.core.HolderLookup;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.util.ProblemReporter;

public class TagValueOutput {
    private CompoundTag result;

    public static TagValueOutput createWithContext(ProblemReporter problems, HolderLookup.Provider registries) {
        return new TagValueOutput();
    }

    public <T> void store(String name, Codec<T> codec, T value) {
        result = codec.encode(value);
    }

    public CompoundTag buildResult() {
        return result;
    }
}
