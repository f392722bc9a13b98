package net.minecraft.world;

import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class Containers {
    public static void dropContents(Level level, BlockPos pos, Container container) {
        container
                .items()
                .forEach((name, count) -> dropItemStack(
                        level,
                        pos.getX() + 0.5,
                        pos.getY() + 0.5,
                        pos.getZ() + 0.5,
                        new ItemStack(new Item(name), count)));
        container.items().clear();
    }

    public static void dropItemStack(Level level, double x, double y, double z, ItemStack stack) {
        if (stack.getCount() > 0) {
            ((ServerLevel) level).addFreshEntity(new ItemEntity(level, new Vec3(x, y, z), stack));
        }
    }
}
