package net.minecraft.world.level;

import java.util.List;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.LivingEntity;
import net.minecraft.world.phys.Vec3;

public class ServerExplosion {
    public Vec3 center = Vec3.ZERO;
    public boolean isWindCharge;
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
        interactWithBlocks(blocks);
    }

    private void interactWithBlocks(List<BlockPos> blocks) {
        blocks.forEach(pos -> level.destroyBlock(pos, false));
    }

    public ServerLevel level() {
        return level;
    }

    public Vec3 center() {
        return center;
    }

    /** Enough for one block. */
    public float radius() {
        return 1;
    }

    public boolean shouldAffectBlocklikeEntities() {
        return !isWindCharge;
    }
}
