package net.minecraft.world.level.border;

import net.minecraft.core.BlockPos;

public class WorldBorder {
    public static final int RADIUS = 1000;

    public boolean isWithinBounds(BlockPos pos) {
        return Math.abs(pos.getX()) < RADIUS && Math.abs(pos.getZ()) < RADIUS;
    }
}
