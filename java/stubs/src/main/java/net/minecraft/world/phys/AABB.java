package net.minecraft.world.phys;

import net.minecraft.world.entity.Entity;

public class AABB {
    public final double minX;
    public final double minY;
    public final double minZ;
    public final double maxX;
    public final double maxY;
    public final double maxZ;

    public AABB(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        this.minX = minX;
        this.minY = minY;
        this.minZ = minZ;
        this.maxX = maxX;
        this.maxY = maxY;
        this.maxZ = maxZ;
    }

    public boolean contains(Vec3 at) {
        return at.x >= minX && at.x < maxX && at.y >= minY && at.y < maxY && at.z >= minZ && at.z < maxZ;
    }

    public boolean touches(Entity entity) {
        double half = entity.getBbWidth() / 2;
        return new AABB(minX - half, minY - entity.getBbHeight(), minZ - half, maxX + half, maxY, maxZ + half)
                .contains(entity.position());
    }
}
