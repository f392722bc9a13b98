package net.minecraft.core.particles;

import net.minecraft.resources.Identifier;

public class ParticleTypes {
    public static final ParticleType<BlockParticleOption> BLOCK = new ParticleType<>();
    public static final ParticleType<BlockParticleOption> FALLING_DUST = new ParticleType<>();

    public static ParticleType<?> find(Identifier id) {
        return switch (id.toString()) {
            case "minecraft:block" -> BLOCK;
            case "minecraft:falling_dust" -> FALLING_DUST;
            case "minecraft:dust" -> new ParticleType<>();
            case "minecraft:cloud", "minecraft:campfire_cosy_smoke", "minecraft:large_smoke" ->
                new SimpleParticleType();
            default -> null;
        };
    }
}
