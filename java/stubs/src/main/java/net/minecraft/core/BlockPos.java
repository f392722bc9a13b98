package net.minecraft.core;

import java.util.List;
import java.util.Objects;
import net.minecraft.world.phys.Vec3;

public class BlockPos {
    public static final BlockPos ZERO = new BlockPos(0, 0, 0);

    int x;
    int y;
    int z;

    public BlockPos(int x, int y, int z) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    public int getX() {
        return x;
    }

    public int getY() {
        return y;
    }

    public int getZ() {
        return z;
    }

    public BlockPos offset(int byX, int byY, int byZ) {
        return new BlockPos(x + byX, y + byY, z + byZ);
    }

    public List<BlockPos> neighbours() {
        return List.of(
                offset(0, 1, 0),
                offset(0, -1, 0),
                offset(1, 0, 0),
                offset(-1, 0, 0),
                offset(0, 0, 1),
                offset(0, 0, -1));
    }

    public Vec3 getCenter() {
        return new Vec3(x + 0.5, y + 0.5, z + 0.5);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof BlockPos that && x == that.x && y == that.y && z == that.z;
    }

    @Override
    public int hashCode() {
        return Objects.hash(x, y, z);
    }

    @Override
    public String toString() {
        return x + "," + y + "," + z;
    }

    public static class MutableBlockPos extends BlockPos {
        public MutableBlockPos() {
            super(0, 0, 0);
        }

        public MutableBlockPos set(int x, int y, int z) {
            this.x = x;
            this.y = y;
            this.z = z;
            return this;
        }
    }

    public BlockPos relative(Direction direction) {
        return offset(0, 1, 0);
    }
}
