package net.minecraft.world.level;

public enum GameType {
    SURVIVAL
}
