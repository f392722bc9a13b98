package dev.corbel.fabric.world;

import dev.corbel.host.Actor;
import net.minecraft.core.BlockPos;
import net.minecraft.server.dedicated.DedicatedServer;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.players.NameAndId;
import net.minecraft.server.players.PlayerList;
import net.minecraft.world.level.storage.LevelData;
import org.jspecify.annotations.Nullable;

/** Only a dedicated server has it. */
final class SpawnProtection {
    private SpawnProtection() {}

    /** The game's own test takes a player who is online, but a collapse may outlast its cause, and a storm has none. */
    static boolean covers(ServerLevel level, BlockPos pos, @Nullable Actor actor) {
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
