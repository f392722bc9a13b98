package net.minecraft.core;

import standin.VanillaBlocks;

public class IdMapper<T> {
    public int size() {
        return VanillaBlocks.STATES.size();
    }
}
