package net.minecraft.world.level.storage;

public class LevelResource {
    public static final LevelResource ROOT = new LevelResource();
}
