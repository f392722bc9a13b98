package dev.corbel;

import dev.corbel.host.Host;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Sender;
import dev.corbel.host.WorldObserver;
import dev.corbel.session.Probe;
import java.util.List;

/**
 * Corbel on one server, as its adapter sees it. Call it on the server thread. No method throws: a fault switches
 * physics off, and says why in the log and in the status command.
 *
 * <p>This is internal, and may change in any release. Other mods use {@link dev.corbel.api.Physics}.
 */
public interface Corbel {
    /** Does no work yet, so it can be called before any world exists. */
    static Corbel create(Host host) {
        return new Core(host);
    }

    /** Adds a dimension, before or after the start. Report its chunks from the first one on. */
    WorldObserver open(HostWorld world);

    /** Loads the native library, the block table and the config. Block tags must be bound by now. */
    void start();

    /** At the end of each tick in which game time passes. */
    void tick();

    /** In place of a tick while the game is paused or frozen: answers commands and saves, and moves no block. */
    void idle();

    /** After data packs have been reloaded, since tags may have changed. */
    void blocksReloaded();

    /** After the game has saved its worlds. */
    void saved();

    /** Before the game's last save, while its chunks are still loaded: lands what is in the air and closes the engine. */
    void stop();

    /** Runs what follows {@code /corbel }, which may be nothing. Returns false if the command was refused. */
    boolean execute(Sender sender, String line);

    /** What could replace the line's last word, which is empty after a space. */
    List<String> complete(Sender sender, String line);

    /** For tests and benchmarks. */
    Probe probe();
}
