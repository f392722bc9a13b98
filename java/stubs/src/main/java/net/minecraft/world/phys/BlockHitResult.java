package net.minecraft.world.phys;

import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;

/** A miss is one of these too, as in the game. */
public class BlockHitResult extends HitResult {
    private final BlockPos pos;

    public BlockHitResult(BlockPos pos) {
        this.pos = pos;
    }

    public BlockPos getBlockPos() {
        return pos == null ? BlockPos.ZERO : pos;
    }

    @Override
    public Type getType() {
        return pos == null ? Type.MISS : Type.BLOCK;
    }

    public Direction getDirection() {
        return Direction.UP;
    }
}
