package net.minecraft.world.level;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.LivingEntity;
import net.minecraft.world.phys.Vec3;

public class ServerExplosion {
    public Vec3 center = Vec3.ZERO;
    public float radius = 4;
    public boolean withLoot = true;
    public Explosion.BlockInteraction interaction = Explosion.BlockInteraction.DESTROY;
    private final ServerLevel level;
    private final LivingEntity igniter;

    public ServerExplosion(ServerLevel level, LivingEntity igniter) {
        this.level = level;
        this.igniter = igniter;
    }

    public LivingEntity getIndirectSourceEntity() {
        return igniter;
    }

    public void explode(List<BlockPos> blocks) {
        center = blocks.getFirst().getCenter();
        interactWithBlocks(new ArrayList<>(blocks));
    }

    private void interactWithBlocks(List<BlockPos> blocks) {
        // The game shuffles the list in place.
        Collections.reverse(blocks);
        if (interaction == Explosion.BlockInteraction.DESTROY) {
            blocks.forEach(pos -> level.destroyBlock(pos, withLoot));
        }
    }

    public ServerLevel level() {
        return level;
    }

    public Vec3 center() {
        return center;
    }

    public float radius() {
        return radius;
    }

    public Explosion.BlockInteraction getBlockInteraction() {
        return interaction;
    }
}
