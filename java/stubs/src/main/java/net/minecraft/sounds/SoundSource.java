package net.minecraft.sounds;

public enum SoundSource {
    WEATHER,
    BLOCKS
}
