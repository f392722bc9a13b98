package net.minecraft.world;

import java.util.Map;

public interface Container {
    Map<String, Integer> items();
}
