package dev.corbel.fabric.world;

import dev.corbel.fabric.Mods;
import dev.corbel.host.Actor;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.Entity;
import org.jspecify.annotations.Nullable;

/** What a player, or nobody, may change and harm in one dimension. */
final class Protection {
    private final ServerLevel level;
    private final boolean hasClaims = Mods.hasClaims();
    private final boolean hasSpawnProtection = Mods.isDedicatedServer();

    Protection(ServerLevel level) {
        this.level = level;
    }

    boolean allowsChange(BlockPos pos, @Nullable Actor actor) {
        return level.getWorldBorder().isWithinBounds(pos)
                && !(hasSpawnProtection && SpawnProtection.covers(level, pos, actor))
                && (!hasClaims || Claims.allowChange(level, pos, actor));
    }

    boolean allowsHarm(Entity entity, @Nullable Actor actor) {
        return !hasClaims || Claims.allowHarm(level, entity, actor);
    }
}
