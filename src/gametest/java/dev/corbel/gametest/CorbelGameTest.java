package dev.corbel.gametest;

import dev.corbel.fabric.FabricServer;
import dev.corbel.fabric.Wiring;
import dev.corbel.fabric.world.FabricWorld;
import dev.corbel.fabric.world.Places;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.Sender;
import dev.corbel.host.Text;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.Geometry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import net.fabricmc.fabric.api.gametest.v1.GameTest;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.gametest.framework.GameTestHelper;
import net.minecraft.resources.Identifier;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.GameType;
import net.minecraft.world.level.block.Block;

/** Runs on the real game, under Loom. Its server ticks as fast as it can, so each test keeps the engine in step. */
public final class CorbelGameTest {
    private static final int MAX_TICKS = 12_000;
    private static final long TICK_NANOS = 5_000_000;

    @GameTest
    public void everyHookAndMemberIsFound(GameTestHelper helper) {
        helper.assertTrue(Wiring.running() != null, "Corbel has not started. The log says why.");
        helper.assertTrue(host().shortcomings().isEmpty(), host().shortcomings().toString());
        helper.assertTrue(host().core().probe().isRunning(), "The engine has not started. The log says why.");
        helper.succeed();
    }

    @GameTest(maxTicks = MAX_TICKS)
    public void theSelfTestPasses(GameTestHelper helper) {
        Operator operator = new Operator(helper, new ArrayList<>());
        helper.assertTrue(
                host().core().execute(operator, "selftest"), operator.heard().toString());
        helper.succeedWhen(() -> {
            LockSupport.parkNanos(TICK_NANOS);
            helper.assertTrue(operator.hasHeard("has passed"), operator.heard().toString());
        });
    }

    @GameTest(maxTicks = MAX_TICKS)
    public void aPlacedPostFallsWhenItsFootIsBroken(GameTestHelper helper) {
        BlockPos foot = new BlockPos(3, 1, 3);
        BlockPos top = new BlockPos(3, 3, 3);
        for (int cell = 0; cell < 49; cell++) {
            helper.setBlock(
                    new BlockPos(cell % 7, 0, cell / 7), block("bedrock").defaultBlockState());
        }
        for (int y = foot.getY(); y <= top.getY(); y++) {
            ItemStack planks = new ItemStack(block("oak_planks"));
            helper.placeAt(helper.makeMockPlayer(GameType.SURVIVAL), planks, new BlockPos(3, y - 1, 3), Direction.UP);
        }
        helper.assertTrue(!helper.getBlockState(top).isAir(), "The post was not placed.");
        int[] tickCount = {0};
        helper.succeedWhen(() -> {
            host().core().probe().awaitEngine();
            if (++tickCount[0] == 40) {
                helper.assertTrue(!helper.getBlockState(top).isAir(), "The post fell before its foot was broken.");
                helper.destroyBlock(foot);
            }
            helper.assertTrue(tickCount[0] > 40 && helper.getBlockState(top).isAir(), "The post still stands.");
            helper.assertTrue(!helper.getBlockState(foot).isAir(), "Nothing has landed.");
        });
    }

    private static FabricServer host() {
        return Objects.requireNonNull(Wiring.running());
    }

    private static Block block(String name) {
        return BuiltInRegistries.BLOCK.getValue(Identifier.parse(name));
    }

    private record Operator(GameTestHelper helper, List<String> heard) implements Sender {
        boolean hasHeard(String words) {
            return heard.stream().anyMatch(line -> line.contains(words));
        }

        @Override
        public boolean hasPermission(String node, boolean isForEveryone) {
            return true;
        }

        @Override
        public String worldId() {
            return FabricWorld.idOf(helper.getLevel());
        }

        /** Well above this test and its neighbours. */
        @Override
        public Vec3 position() {
            return Geometry.centre(Places.fromGame(helper.absolutePos(new BlockPos(0, 16, 0))));
        }

        @Override
        public HostPlayer player() {
            return null;
        }

        @Override
        public void send(Text text) {
            heard.add(text.plain());
        }
    }
}
