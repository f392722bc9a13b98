package net.minecraft.gametest.framework;

import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.item.BlockItem;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.item.context.BlockPlaceContext;
import net.minecraft.world.level.GameType;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;

public class GameTestHelper {
    /** Run in each tick until it no longer throws. */
    public Runnable success = () -> assertTrue(false, "The test never said that it had succeeded.");

    private final ServerLevel level;
    private final BlockPos origin;

    public GameTestHelper(ServerLevel level, BlockPos origin) {
        this.level = level;
        this.origin = origin;
    }

    public ServerLevel getLevel() {
        return level;
    }

    public BlockPos absolutePos(BlockPos pos) {
        return origin.offset(pos.getX(), pos.getY(), pos.getZ());
    }

    public BlockState getBlockState(BlockPos pos) {
        return level.getBlockState(absolutePos(pos));
    }

    public void setBlock(BlockPos pos, BlockState state) {
        level.setBlock(absolutePos(pos), state, Block.UPDATE_ALL);
    }

    public void destroyBlock(BlockPos pos) {
        level.destroyBlock(absolutePos(pos), false);
    }

    public Player makeMockPlayer(GameType mode) {
        return new ServerPlayer(level, origin.getCenter(), "test-mock-player");
    }

    public void placeAt(Player player, ItemStack stack, BlockPos pos, Direction direction) {
        BlockState state = Block.byItem(stack.getItem()).defaultBlockState();
        ((BlockItem) stack.getItem())
                .place(new BlockPlaceContext((ServerPlayer) player, absolutePos(pos.relative(direction)), state));
    }

    public void assertTrue(boolean condition, String message) {
        if (!condition) {
            throw new AssertionError(message);
        }
    }

    public void succeed() {
        success = () -> {};
    }

    public void succeedWhen(Runnable check) {
        success = check;
    }
}
