package net.minecraft.world.level.block;

import standin.VanillaBlocks;

public class Blocks {
    public static final Block FIRE = VanillaBlocks.BY_NAME.get("minecraft:fire");
}
