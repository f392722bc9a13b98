package net.minecraft.world.phys.shapes;

import java.util.List;
import net.minecraft.world.phys.AABB;

public class VoxelShape {
    private final List<AABB> boxes;

    public VoxelShape(List<AABB> boxes) {
        this.boxes = boxes;
    }

    public List<AABB> toAabbs() {
        return boxes;
    }
}
