package net.minecraft.nbt;

import java.util.Map;
import java.util.TreeMap;

public class CompoundTag {
    /** How many of each item. */
    public final Map<String, Integer> items = new TreeMap<>();

    public Tag remove(String name) {
        return items.remove(name) == null ? null : new Tag() {};
    }

    @Override
    public String toString() {
        return items.toString();
    }
}
