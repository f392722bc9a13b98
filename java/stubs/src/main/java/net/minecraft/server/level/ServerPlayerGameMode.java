package net.minecraft.server.level;

import net.minecraft.core.BlockPos;
import net.minecraft.world.level.gameevent.GameEvent;

public class ServerPlayerGameMode {
    protected final ServerPlayer player;

    ServerPlayerGameMode(ServerPlayer player) {
        this.player = player;
    }

    public boolean destroyBlock(BlockPos pos) {
        player.level().gameEvent(GameEvent.BLOCK_DESTROY, pos.getCenter(), new GameEvent.Context(player));
        return player.level().destroyBlock(pos, false);
    }
}
