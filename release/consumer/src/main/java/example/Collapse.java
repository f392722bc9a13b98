package example;

import dev.corbel.api.Incident;
import dev.corbel.api.Physics;
import dev.corbel.minestom.MinestomCorbel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.timer.TaskSchedule;

/** Builds a pillar on a server of its own, knocks out its foot, and succeeds if the rest comes down. */
public final class Collapse {
    private static final int GROUND = 64;
    private static final int HEIGHT = 8;
    private static final BlockVec FOOT = new BlockVec(8, GROUND, 8);

    private Collapse() {}

    public static void main(String[] arguments) {
        MinecraftServer server = MinecraftServer.init();
        InstanceContainer world = MinecraftServer.getInstanceManager().createInstanceContainer();
        world.setGenerator(unit -> unit.modifier().fillHeight(-64, GROUND, Block.STONE));

        MinestomCorbel corbel = MinestomCorbel.start(Path.of("run"));
        corbel.add(world);
        for (int chunk = 0; chunk < 9; chunk++) {
            world.loadChunk(chunk % 3 - 1, chunk / 3 - 1).join();
        }
        CompletableFuture<Incident> fall = new CompletableFuture<>();
        Physics.onStart(physics -> physics.onIncident(fall::complete));

        var scheduler = MinecraftServer.getSchedulerManager();
        scheduler.scheduleNextTick(() -> {
            for (int y = 0; y < HEIGHT; y++) {
                corbel.build(world, FOOT.add(0, y, 0), Block.BRICKS);
            }
        });
        scheduler.scheduleTask(() -> corbel.build(world, FOOT, Block.AIR), TaskSchedule.tick(20), TaskSchedule.stop());
        server.start(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

        boolean hasFallen = fall.thenApply(incident -> {
                    scheduler.scheduleNextTick(corbel::close);
                    System.out.println(incident.blockCount() + " blocks fell, from " + incident.firstCell() + " on.");
                    return incident.blockCount() == HEIGHT - 1
                            && world.getBlock(FOOT.add(0, HEIGHT - 1, 0)).isAir();
                })
                .completeOnTimeout(false, 2, TimeUnit.MINUTES)
                .join();
        scheduler.scheduleNextTick(() -> Thread.ofPlatform().start(() -> System.exit(hasFallen ? 0 : 1)));
    }
}
