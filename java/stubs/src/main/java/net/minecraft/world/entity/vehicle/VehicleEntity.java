package net.minecraft.world.entity.vehicle;

import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class VehicleEntity extends Entity {
    public VehicleEntity(Level level, Vec3 position) {
        super(level, position);
    }
}
