package dev.corbel.minestom.server;

import dev.corbel.minestom.adapter.Box;
import dev.corbel.minestom.adapter.Points;
import dev.corbel.protocol.Pos;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.event.item.PickupItemEvent;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import org.slf4j.LoggerFactory;

/** A small real server on loopback, for the demo and the end-to-end tests. Its main thread is the server thread. */
public final class EmbeddedServer {
    private static final int AUTOSAVE_TICKS = 6000;
    private static final long MAX_LATE_NANOS = Duration.ofSeconds(2).toNanos();
    private static final int OPERATOR_LEVEL = 4;

    private final Game game;
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

    private EmbeddedServer(Game game) {
        this.game = game;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Options options;
        try {
            options = Options.parse(arguments);
        } catch (IllegalArgumentException error) {
            boolean wantsHelp = List.of(arguments).contains("--help");
            System.err.println(wantsHelp ? Options.USAGE : error.getMessage() + "\n" + Options.USAGE);
            System.exit(wantsHelp ? 0 : 2);
            return;
        }
        int status = 1;
        try {
            status = run(options) ? 0 : 1;
        } catch (IOException error) {
            System.err.println(error.getMessage());
        } catch (RuntimeException error) {
            LoggerFactory.getLogger(EmbeddedServer.class).error("The server has failed.", error);
        }
        // Minestom's threads would keep the process alive, and on a signal the exit is already under way.
        Runtime.getRuntime().halt(status);
    }

    private static boolean run(Options options) throws IOException, InterruptedException {
        Game.initMinestom();
        Terrain terrain = options.world() == null ? Terrain.plain() : SavedTerrain.open(options.world());
        Files.createDirectories(options.folder());
        listen(options.port());
        Game game = new Game(options.folder(), terrain, options.isLockstep());
        Pos middle = terrain.middle();
        game.load(new Box(middle, middle));
        EmbeddedServer server = new EmbeddedServer(game);
        server.welcomePlayersAt(new Pos(middle.x(), game.surfaceY(middle.x(), middle.z()) + 1, middle.z()));
        boolean hasSucceeded = !options.playsDemo() || new Demo(game, middle, System.out).play();
        if (options.serves()) {
            server.serve();
        } else {
            game.stop();
        }
        MinecraftServer.stopCleanly();
        return hasSucceeded;
    }

    private static void listen(int port) throws IOException {
        try {
            // Minestom would print the same failure as a stack trace.
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
        } catch (IOException error) {
            throw new IOException(
                    "Port " + port + " cannot be used (" + error.getMessage() + "). Give another --port.", error);
        }
        MinecraftServer.process().start(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }

    /** Only this machine can connect, so everyone is an operator, in creative mode. */
    private void welcomePlayersAt(Pos spawn) {
        MinecraftServer.getGlobalEventHandler()
                .addListener(AsyncPlayerConfigurationEvent.class, event -> {
                    event.setSpawningInstance(game.world().instance());
                    event.getPlayer()
                            .setRespawnPoint(Points.of(spawn).add(0.5, 0, 0.5).asPos());
                })
                .addListener(PlayerSpawnEvent.class, event -> {
                    event.getPlayer().setGameMode(GameMode.CREATIVE);
                    event.getPlayer().setPermissionLevel(OPERATOR_LEVEL);
                })
                .addListener(
                        PlayerBlockBreakEvent.class,
                        event -> MinecraftServer.getSchedulerManager()
                                .scheduleEndOfTick(
                                        () -> game.world().dropAttachments(Points.cell(event.getBlockPosition()))))
                .addListener(
                        PickupItemEvent.class,
                        event -> event.setCancelled(!(event.getLivingEntity() instanceof Player player
                                && player.getInventory().addItemStack(event.getItemStack()))));
    }

    private void serve() throws InterruptedException {
        Thread serverThread = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            lines.add("stop");
            try {
                serverThread.join(Duration.ofMinutes(1));
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
        }));
        Thread.ofPlatform()
                .daemon()
                .start(() -> new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                        .lines()
                        .filter(line -> !line.isBlank())
                        .forEach(lines::add));
        System.out.println("Serving Minecraft " + MinecraftServer.VERSION_NAME + " at localhost:"
                + MinecraftServer.getServer().getPort() + ". Type stop to stop.");

        Console console = new Console(game, System.out);
        long nextSave = game.tickCount() + AUTOSAVE_TICKS;
        // As in the game, the ticks after a late one come sooner.
        long lateNanos = 0;
        while (!console.hasStopped()) {
            String line = lines.poll(game.nanosToNextTick() - lateNanos, TimeUnit.NANOSECONDS);
            if (line != null) {
                console.run(line);
            }
            if (!console.hasStopped() && game.nanosToNextTick() <= lateNanos) {
                lateNanos = Math.clamp(lateNanos - game.nanosToNextTick(), 0, MAX_LATE_NANOS);
                game.tick();
                if (game.tickCount() >= nextSave) {
                    nextSave = game.tickCount() + AUTOSAVE_TICKS;
                    game.save();
                }
            }
        }
    }
}
