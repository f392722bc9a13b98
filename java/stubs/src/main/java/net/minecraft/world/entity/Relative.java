package net.minecraft.world.entity;

import java.util.Set;

public enum Relative {
    POSITION,
    ROTATION,
    VELOCITY;

    public static final Set<Relative> ALL = Set.of(values());
}
