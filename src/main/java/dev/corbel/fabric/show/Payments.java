package dev.corbel.fabric.show;

import java.util.List;
import java.util.stream.IntStream;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.resources.Identifier;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.Containers;
import net.minecraft.world.entity.player.Inventory;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.phys.Vec3;

final class Payments {
    private Payments() {}

    static boolean take(ServerPlayer player, String item, int count) {
        Inventory inventory = player.getInventory();
        List<ItemStack> stacks = IntStream.range(0, inventory.getContainerSize())
                .mapToObj(inventory::getItem)
                .filter(stack -> stack.getComponentsPatch().isEmpty())
                .filter(stack -> BuiltInRegistries.ITEM
                        .getKey(stack.getItem())
                        .toString()
                        .equals(item))
                .toList();
        // The inventory of a player who has left is saved already, and would come back whole.
        if (!player.isAlive() || stacks.stream().mapToInt(ItemStack::getCount).sum() < count) {
            return false;
        }
        int owed = count;
        for (ItemStack stack : stacks) {
            int taken = Math.min(owed, stack.getCount());
            stack.shrink(taken);
            owed -= taken;
        }
        return true;
    }

    static void giveBack(ServerPlayer player, String item, int count) {
        ItemStack stack = new ItemStack(BuiltInRegistries.ITEM.getValue(Identifier.parse(item)), count);
        if (player.isAlive()) {
            // This leaves in the stack what does not fit.
            player.getInventory().add(stack);
        }
        Vec3 feet = player.position();
        Containers.dropItemStack(player.level(), feet.x, feet.y, feet.z, stack);
    }
}
