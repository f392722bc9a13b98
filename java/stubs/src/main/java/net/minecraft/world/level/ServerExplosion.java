package net.minecraft.world.level;

import java.util.List;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.LivingEntity;

public class ServerExplosion {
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
        interactWithBlocks(blocks);
    }

    private void interactWithBlocks(List<BlockPos> blocks) {
        blocks.forEach(pos -> level.destroyBlock(pos, false));
    }
}
