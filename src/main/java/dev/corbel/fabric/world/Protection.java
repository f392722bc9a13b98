package dev.corbel.fabric.world;

import dev.corbel.fabric.Mods;
import dev.corbel.host.Actor;
import net.minecraft.core.BlockPos;
import net.minecraft.server.dedicated.DedicatedServer;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.players.NameAndId;
import net.minecraft.server.players.PlayerList;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.storage.LevelData;
import org.jspecify.annotations.Nullable;

/** What a player, or nobody, may change and harm in one dimension. */
final class Protection {
    private final ServerLevel level;
    private final boolean hasClaims = Mods.hasClaims();

    Protection(ServerLevel level) {
        this.level = level;
    }

    boolean allowsChange(BlockPos pos, @Nullable Actor actor) {
        return level.getWorldBorder().isWithinBounds(pos)
                && !isSpawnProtected(pos, actor)
                && (!hasClaims || Claims.allowChange(level, pos, actor));
    }

    boolean allowsHarm(Entity entity, @Nullable Actor actor) {
        return !hasClaims || Claims.allowHarm(level, entity, actor);
    }

    /** The game's own test takes a player who is online, but a collapse may outlast its cause, and a storm has none. */
    private boolean isSpawnProtected(BlockPos pos, @Nullable Actor actor) {
        if (!(level.getServer() instanceof DedicatedServer dedicated)) {
            return false;
        }
        LevelData.RespawnData spawn = level.getRespawnData();
        int radius = dedicated.spawnProtectionRadius();
        int distance = Math.max(
                Math.abs(pos.getX() - spawn.pos().getX()),
                Math.abs(pos.getZ() - spawn.pos().getZ()));
        if (radius <= 0 || distance > radius || !level.dimension().equals(spawn.dimension())) {
            return false;
        }
        PlayerList players = level.getServer().getPlayerList();
        return !players.getOps().isEmpty()
                && (actor == null || !players.isOp(new NameAndId(actor.uuid(), actor.name())));
    }
}
