package net.minecraft.world.item;

import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.InteractionResult;
import net.minecraft.world.item.context.BlockPlaceContext;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.gameevent.GameEvent;

public class BlockItem extends Item {
    public BlockItem(String name) {
        super(name);
    }

    public InteractionResult place(BlockPlaceContext context) {
        ServerLevel level = context.player.level();
        level.setBlock(context.pos, context.state, Block.UPDATE_ALL);
        level.gameEvent(GameEvent.BLOCK_PLACE, context.pos.getCenter(), new GameEvent.Context(context.player));
        return new InteractionResult() {};
    }
}
