package dev.corbel.fabric.world;

import dev.corbel.host.Drop;
import dev.corbel.host.HostItem;
import dev.corbel.host.Stack;
import dev.corbel.protocol.Vec3;
import java.util.ArrayList;
import java.util.List;
import net.minecraft.core.component.DataComponentPatch;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.util.ProblemReporter;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.storage.TagValueOutput;
import org.jspecify.annotations.Nullable;

/** Tells an undo what a collapse has dropped, and takes it back. */
public final class DroppedItems {
    private static final ThreadLocal<@Nullable Collector> COLLECTOR = new ThreadLocal<>();

    private DroppedItems() {}

    private record Collector(
            ServerLevel level, List<Drop> drops, @Nullable Collector outer) {}

    private record Lying(ItemEntity entity, ServerLevel level) implements HostItem {
        @Override
        public Stack stack() {
            return describe(level, entity.getItem());
        }

        @Override
        public void shrink(int count) {
            int left = entity.getItem().getCount() - count;
            entity.setItem(entity.getItem().copyWithCount(Math.max(left, 0)));
            if (left <= 0) {
                entity.discard();
            }
        }
    }

    static List<Drop> during(ServerLevel level, Runnable step) {
        Collector collector = new Collector(level, new ArrayList<>(), COLLECTOR.get());
        COLLECTOR.set(collector);
        try {
            step.run();
        } finally {
            COLLECTOR.set(collector.outer());
        }
        return collector.drops();
    }

    /** For every entity that a level has just taken in. */
    public static void added(ServerLevel level, Entity entity) {
        if (!(entity instanceof ItemEntity item)) {
            return;
        }
        for (Collector collector = COLLECTOR.get(); collector != null; collector = collector.outer()) {
            if (collector.level().equals(level)) {
                collector.drops().add(new Drop(Places.fromGame(entity.position()), describe(level, item.getItem())));
            }
        }
    }

    static List<HostItem> within(ServerLevel level, Vec3 min, Vec3 max) {
        return level.getEntitiesOfClass(ItemEntity.class, Places.toGame(min, max)).stream()
                .filter(item -> item.isAlive() && item.getItem().getCount() > 0)
                .<HostItem>map(item -> new Lying(item, level))
                .toList();
    }

    static Stack describe(ServerLevel level, ItemStack stack) {
        String components = "";
        if (!stack.getComponentsPatch().isEmpty()) {
            // A tag's text has its keys sorted and holds no numeric ids, so it outlasts a restart.
            TagValueOutput output =
                    TagValueOutput.createWithContext(ProblemReporter.DISCARDING, level.registryAccess());
            output.store("components", DataComponentPatch.CODEC, stack.getComponentsPatch());
            components = output.buildResult().toString();
        }
        return new Stack(BuiltInRegistries.ITEM.getKey(stack.getItem()).toString(), components, stack.getCount());
    }
}
