package dev.corbel.example;

import dev.corbel.api.Cell;
import dev.corbel.api.Material;
import dev.corbel.api.Physics;
import java.util.function.Consumer;

/** An example of the public API. A mod would start it with {@code Physics.onStart(physics -> new Crane(physics, …))}. */
public final class Crane {
    private final Physics physics;
    private final Consumer<String> log;

    public Crane(Physics physics, Consumer<String> log) {
        this.physics = physics;
        this.log = log;
        physics.registerMaterial("crane:girder", new Material(7.8, 120, 120, 40));
        // Nothing falls or lands in the lobby.
        physics.addVeto(change -> change.cell().dimension().equals("crane:lobby"));
        physics.onIncident(incident -> log.accept(incident.blockCount() + " blocks fell at " + incident.firstCell()));
    }

    /** Hangs a weight from a block. Too much brings the jib down, after the usual warning. */
    public void hang(Cell hook, double tonnes) {
        physics.setLoad(hook, 0, -9.81 * tonnes, 0);
    }

    /** The answer comes a few ticks later, on the server thread. */
    public void report(Cell block) {
        var _ = physics.stress(block)
                .thenAccept(stress -> stress.ifPresent(
                        found -> log.accept(Math.round(100 * found.ratio()) + "% in " + found.mode())));
    }
}
