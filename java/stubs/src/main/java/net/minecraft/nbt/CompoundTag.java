package net.minecraft.nbt;

import java.util.Map;
import java.util.TreeMap;

public class CompoundTag {
    /** How many of each item. */
    public final Map<String, Integer> items = new TreeMap<>();

    @Override
    public String toString() {
        return items.toString();
    }
}
