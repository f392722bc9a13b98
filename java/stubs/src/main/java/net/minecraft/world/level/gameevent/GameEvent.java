package net.minecraft.world.level.gameevent;

import net.minecraft.core.Holder;
import net.minecraft.world.entity.Entity;

public record GameEvent() {
    public static final Holder.Reference<GameEvent> BLOCK_PLACE = new Holder.Reference<>("minecraft:block_place");
    public static final Holder.Reference<GameEvent> BLOCK_DESTROY = new Holder.Reference<>("minecraft:block_destroy");

    public record Context(Entity sourceEntity) {}
}
