package net.minecraft.world.phys;

public abstract class HitResult {
    public enum Type {
        MISS,
        BLOCK
    }

    public abstract Type getType();
}
