package dev.corbel.fabric;

import static dev.corbel.fabric.Game.HERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import net.fabricmc.fabric.api.permission.v1.PermissionPredicates;
import net.minecraft.core.BlockPos;
import net.minecraft.server.dedicated.DedicatedServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import standin.VanillaBlocks;

/** What only this host does, with the real core and engine. */
class ServerLifeTest {
    private FabricDriver driver;
    private Game game;

    @BeforeEach
    void start(@TempDir Path folder) {
        driver = new FabricDriver(folder);
        driver.start();
        game = driver.game;
        game.generate(HERE.offset(0, -1, 0), "bedrock");
    }

    @AfterEach
    void stop() {
        driver.stop();
    }

    private void tick(int count) {
        for (int i = 0; i < count; i++) {
            driver.tick();
            driver.corbel().probe().awaitEngine();
        }
    }

    private void buildPost(String middle) {
        List<String> blocks = List.of("oak_planks", middle, "oak_planks");
        for (int y = 0; y < blocks.size(); y++) {
            game.place(driver.player, HERE.offset(0, y, 0), blocks.get(y));
            tick(10);
        }
    }

    private boolean topStands() {
        return !game.level.getBlockState(HERE.offset(0, 2, 0)).isAir();
    }

    @Test
    void theConsoleIsAnsweredWhileAnEmptyServerIsPaused() {
        game.server.isPaused = true;
        game.server.commands.dispatcher.execute("corbel tornado list", game.server.createCommandSourceStack());
        assertEquals(List.of(), game.server.console);
        tick(5);
        assertFalse(game.server.console.isEmpty());
    }

    private String askByRcon(String command) {
        CompletableFuture<String> reply = CompletableFuture.supplyAsync(
                () -> ((DedicatedServer) game.server).runCommand(command), work -> new Thread(work).start());
        while (!reply.isDone()) {
            tick(1);
        }
        return reply.join();
    }

    @Test
    void rconGetsTheEnginesAnswerInItsOneReply() {
        game.server.isPaused = true;
        List<String> lines = askByRcon("corbel status").lines().toList();
        assertTrue(lines.getFirst().startsWith("Physics is on"), lines::toString);
        assertTrue(lines.stream().anyMatch(line -> line.contains("Built blocks")), lines::toString);
        assertTrue(askByRcon("corbel nonsense").contains("nonsense"));
        assertFalse(askByRcon("corbel").contains("still working"));
        assertEquals(List.of(), game.server.console);
    }

    @Test
    void rconsMethodDoesNotWaitWhenAModCallsItOnTheServerThread() {
        String reply = ((DedicatedServer) game.server).runCommand("corbel status");
        assertTrue(reply.contains("Physics is on") && !reply.contains("still working"), reply);
    }

    @Test
    void neighboursOfAFallAtTheRimCatchUpAsTheServerTicks() {
        BlockPos foot = new BlockPos(24, 70, 8);
        game.generate(foot.offset(0, -2, 0), "bedrock");
        game.generate(foot, "bedrock");
        game.place(driver.player, foot.offset(0, 1, 0), "oak_planks");
        game.set(foot.offset(0, 2, 0), "torch");
        tick(20);
        driver.dig(Game.pos(foot));
        tick(60);
        assertEquals(Map.of(), game.droppedItems());
        IntStream.rangeClosed(-1, 1).forEach(z -> driver.loadChunk(2, z));
        tick(1);
        assertEquals(Map.of("minecraft:torch", 1), game.droppedItems());
    }

    @Test
    void nothingFallsWhileTimeIsFrozen() {
        buildPost("oak_planks");
        game.server.tickRateManager().isFrozen = true;
        driver.dig(Game.pos(HERE));
        tick(60);
        assertTrue(topStands());
        game.server.tickRateManager().isFrozen = false;
        tick(60);
        assertFalse(topStands());
    }

    @Test
    void aTagThatADataPackAddsCountsAfterAReload() {
        List<String> tags = VanillaBlocks.parse("bricks").getBlock().tags;
        tags.add("corbel:floats");
        try {
            game.server.reloadResources();
        } finally {
            tags.remove("corbel:floats");
        }
        buildPost("bricks");
        driver.dig(Game.pos(HERE));
        tick(60);
        assertTrue(topStands());
    }

    @Test
    void aPermissionModOverrulesOperatorStatusBothWays() {
        PermissionPredicates.GRANTS.put("corbel:command.status", true);
        PermissionPredicates.GRANTS.put("corbel:command.reload", false);
        assertTrue(driver.complete("", false).contains("status"));
        assertFalse(driver.complete("", true).contains("reload"));
    }
}
