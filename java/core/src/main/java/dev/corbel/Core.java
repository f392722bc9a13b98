package dev.corbel;

import dev.corbel.command.Dispatcher;
import dev.corbel.host.Actor;
import dev.corbel.host.Host;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Sender;
import dev.corbel.host.WorldObserver;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Missile;
import dev.corbel.protocol.Pos;
import dev.corbel.selftest.SelfTest;
import dev.corbel.session.Probe;
import dev.corbel.session.Supervisor;
import dev.corbel.text.Messages;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Joins the supervisor, the self-test and the commands behind the one interface that adapters see. */
final class Core implements Corbel {
    private final Supervisor supervisor;
    private final SelfTest selfTest;
    private final Dispatcher dispatcher;

    Core(Host host) {
        Messages messages = Messages.load();
        supervisor = new Supervisor(host, messages);
        selfTest = new SelfTest(supervisor, messages);
        dispatcher = new Dispatcher(supervisor, selfTest, messages);
    }

    @Override
    public WorldObserver open(HostWorld world) {
        try {
            return supervisor.levels().open(world);
        } catch (Throwable fault) {
            LoggerFactory.getLogger("Corbel").error("A dimension goes without physics.", fault);
            return new Unobserved();
        }
    }

    @Override
    public void start() {
        supervisor.start();
    }

    @Override
    public void tick() {
        supervisor.tick();
        selfTest.tick();
    }

    @Override
    public void idle() {
        supervisor.idle();
        selfTest.tick();
    }

    @Override
    public void blocksReloaded() {
        supervisor.blocksReloaded();
    }

    @Override
    public void saved() {
        supervisor.saved();
        selfTest.saved();
    }

    @Override
    public void stop() {
        selfTest.stop();
        supervisor.stop();
    }

    @Override
    public boolean execute(Sender sender, String line) {
        return dispatcher.execute(sender, line);
    }

    @Override
    public List<String> complete(Sender sender, String line) {
        return dispatcher.complete(sender, line);
    }

    @Override
    public Probe probe() {
        return new Probe(supervisor);
    }

    private static final class Unobserved implements WorldObserver {
        @Override
        public void chunkLoaded(int chunkX, int chunkZ) {}

        @Override
        public void chunkUnloaded(int chunkX, int chunkZ) {}

        @Override
        public void blockChanged(int x, int y, int z, int before, int after, Cause cause, @Nullable Actor actor) {}

        @Override
        public void attribute(int x, int y, int z, Cause cause, @Nullable Actor actor) {}

        @Override
        public void explode(
                Pos centre, float power, @Nullable Actor actor, List<Pos> crater, Consumer<List<Pos>> breaker) {
            breaker.accept(crater);
        }

        @Override
        public void struck(Pos block, Missile kind, double blocksPerTick, @Nullable Actor actor) {}

        @Override
        public void close() {}
    }
}
