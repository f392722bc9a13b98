package net.minecraft.world.item.context;

import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.level.block.state.BlockState;

public class BlockPlaceContext {
    public final ServerPlayer player;
    public final BlockPos pos;
    public final BlockState state;

    public BlockPlaceContext(ServerPlayer player, BlockPos pos, BlockState state) {
        this.player = player;
        this.pos = pos;
        this.state = state;
    }

    public Player getPlayer() {
        return player;
    }
}
