package dev.corbel.fabric.world;

import dev.corbel.host.Stack;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.minecraft.world.Container;
import net.minecraft.world.RandomizableContainer;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.block.entity.BlockEntity;
import org.jspecify.annotations.Nullable;

/** Looks into containers. */
final class Contents {
    private Contents() {}

    static float stacksIn(@Nullable BlockEntity entity) {
        return (float) slotsOf(entity).stream()
                .mapToDouble(slot -> (double) slot.getCount() / slot.getMaxStackSize())
                .sum();
    }

    /**
     * For a copy that is in no level, which is spoilt if this returns false. The stacks are shrunk in place, since some
     * containers' own ways of removing an item change their block.
     */
    static boolean takeOut(BlockEntity copy, List<Stack> missing, Function<ItemStack, Stack> describe) {
        List<ItemStack> slots = slotsOf(copy);
        for (Stack wanted : missing) {
            int owed = wanted.count();
            for (ItemStack slot : slots) {
                if (owed > 0 && slot.getCount() > 0 && describe.apply(slot).isLike(wanted)) {
                    int taken = Math.min(owed, slot.getCount());
                    slot.shrink(taken);
                    owed -= taken;
                }
            }
            if (owed > 0) {
                return false;
            }
        }
        return true;
    }

    /** None while the loot has not been rolled, which a look would do, without the luck of whoever finds it. */
    private static List<ItemStack> slotsOf(@Nullable BlockEntity entity) {
        if (!(entity instanceof Container container)
                || (entity instanceof RandomizableContainer loot && loot.getLootTable() != null)) {
            return List.of();
        }
        return IntStream.range(0, container.getContainerSize())
                .mapToObj(container::getItem)
                .filter(slot -> slot.getCount() > 0)
                .toList();
    }
}
