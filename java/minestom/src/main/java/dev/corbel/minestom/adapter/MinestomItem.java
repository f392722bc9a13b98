package dev.corbel.minestom.adapter;

import dev.corbel.host.HostItem;
import dev.corbel.host.Stack;
import java.time.Duration;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.instance.Instance;
import net.minestom.server.item.ItemStack;

record MinestomItem(ItemEntity entity) implements HostItem {
    static void spawn(Instance instance, Point at, ItemStack stack) {
        ItemEntity item = new ItemEntity(stack);
        item.setMergeable(false);
        item.setPickupDelay(Duration.ofSeconds(1));
        var _ = item.setInstance(instance, at);
    }

    static Stack describe(ItemStack stack) {
        boolean isPlain = stack.isSimilar(ItemStack.of(stack.material()));
        String components =
                isPlain ? "" : stack.toItemNBT().getCompound("components").toString();
        return new Stack(stack.material().name(), components, stack.amount());
    }

    @Override
    public Stack stack() {
        return describe(entity.getItemStack());
    }

    @Override
    public void shrink(int count) {
        if (count < entity.getItemStack().amount()) {
            entity.setItemStack(entity.getItemStack().consume(count));
        } else {
            entity.remove();
        }
    }
}
