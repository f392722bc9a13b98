package net.minecraft.world;

import net.minecraft.core.BlockPos;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.Block;

public class Containers {
    public static void dropContents(Level level, BlockPos pos, Container container) {
        container.items().forEach((name, count) -> Block.popResource(level, pos, new ItemStack(new Item(name), count)));
        container.items().clear();
    }
}
