package dev.corbel.fabric.check;

import static dev.corbel.fabric.Game.HERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.contract.OwnProcess;
import dev.corbel.fabric.CorbelMod;
import dev.corbel.fabric.Game;
import dev.corbel.fabric.Wiring;
import dev.corbel.protocol.Census;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import net.fabricmc.api.EnvType;
import net.minecraft.client.server.IntegratedServer;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerPlayer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import standin.Installation;

/** One JVM that opens world after world, each on a thread of its own, in a game without a dedicated server's classes. */
class SinglePlayerTest {
    @TempDir
    Path folder;

    @Test
    void fiftyWorldsLeaveNoThreadFileOrObjectBehind() throws ReflectiveOperationException {
        assertEquals(0, OwnProcess.engineThreadCount());
        new AlteredGame("DedicatedServer").run(ManyWorlds.class, folder);
    }

    @Test
    void aPausedWorldIsAnsweredAndNothingInItMoves() throws ReflectiveOperationException {
        new AlteredGame("DedicatedServer").run(Pause.class, folder);
    }

    @Test
    void theJarNamesNoClassThatOnlyAClientHas() {
        assertEquals(
                List.of(),
                ModJar.references().values().stream()
                        .flatMap(each -> each.types().stream())
                        .filter(type -> type.contains("/client/") || type.startsWith("com/mojang/blaze3d/"))
                        .toList());
    }

    public static final class ManyWorlds implements Function<Path, Object> {
        private final List<Reference<Object>> closed = new ArrayList<>();

        @Override
        public Object apply(Path folder) {
            World.launch(folder);
            for (int round = 0; round < 50; round++) {
                Path save = folder.resolve("world " + round % 7);
                boolean isInMidFall = round % 10 == 3;
                CompletableFuture.runAsync(() -> play(save, isInMidFall), ManyWorlds::runOnServerThread)
                        .join();
                assertEquals(0, OwnProcess.engineThreadCount());
                assertEquals(0, OwnProcess.openFileCount(save.resolve("world")));
            }
            for (int tries = 0; tries < 20 && !closed.isEmpty(); tries++) {
                System.gc();
                closed.removeIf(each -> each.get() == null);
            }
            assertEquals(List.of(), closed.stream().map(Reference::get).toList());
            return this;
        }

        /** Waits for the thread's very end, until which its thread-locals hold the world. */
        private static void runOnServerThread(Runnable work) {
            try {
                Thread.ofPlatform().name("Server thread").start(work).join();
            } catch (InterruptedException interruption) {
                throw new IllegalStateException(interruption);
            }
        }

        private void play(Path save, boolean isInMidFall) {
            World world = new World(save);
            Census fresh = world.census();
            assertEquals(List.of(0L, 0L, 0L), List.of(fresh.removed(), fresh.inFlight(), fresh.storms()));
            if (isInMidFall) {
                world.startFall();
            }
            Stream.of(
                            world.game.server,
                            world.game.level,
                            world.player,
                            Wiring.running().core())
                    .forEach(each -> closed.add(new WeakReference<>(each)));
            world.game.server.stopServer();
        }
    }

    public static final class Pause implements Function<Path, Object> {
        @Override
        public Object apply(Path folder) {
            World.launch(folder);
            World world = new World(folder);
            world.startFall();
            world.game.server.isPaused = true;
            long ticksBefore = world.census().ticks();
            for (int i = 0; i < 100; i++) {
                world.tick();
            }
            Census paused = world.census();
            assertEquals(1, paused.inFlight());
            assertTrue(paused.ticks() - ticksBefore < 10, "The engine runs only while something waits for it.");

            world.game.server.isPaused = false;
            world.tickUntil(() -> world.census().inFlight() == 0);
            world.game.server.stopServer();
            return this;
        }
    }

    private static final class World {
        final Game game;
        final ServerPlayer player;

        static void launch(Path folder) {
            Installation.use(folder, EnvType.CLIENT);
            new CorbelMod().onInitialize();
        }

        World(Path save) {
            game = new Game(new IntegratedServer(), save, EnvType.CLIENT).start();
            player = game.join("Alex");
            assertEquals(List.of(), Wiring.running().shortcomings());
        }

        void tick() {
            game.server.tick();
            Wiring.running().core().probe().awaitEngine();
        }

        void tickUntil(BooleanSupplier condition) {
            for (int i = 0; !condition.getAsBoolean(); i++) {
                assertTrue(i < 500);
                tick();
            }
        }

        Census census() {
            List<Census> answers = new ArrayList<>();
            Wiring.running().core().probe().askCensus(answers::add);
            tickUntil(() -> !answers.isEmpty());
            return answers.getFirst();
        }

        /** A beam loses the block that it stood on, high above a floor. */
        void startFall() {
            BlockPos beam = HERE.offset(0, 10, 0);
            game.set(HERE.offset(0, -1, 0), "bedrock");
            game.set(beam.offset(0, -1, 0), "bedrock");
            game.place(player, beam, "oak_planks");
            tickUntil(() -> census().builtBlocks() > 0 && census().isIdle());
            player.gameMode.destroyBlock(beam.offset(0, -1, 0));
            tickUntil(() -> game.level.getBlockState(beam).isAir());
        }
    }
}
