package dev.corbel.mods;

import dev.corbel.api.Physics;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Introduces other mods to each server's physics, whichever of the two comes first. */
public final class PhysicsRegistry {
    private static final List<Consumer<Physics>> LISTENERS = new ArrayList<>();
    private static final List<Physics> RUNNING = new ArrayList<>();

    private PhysicsRegistry() {}

    public static synchronized void onStart(Consumer<Physics> listener) {
        LISTENERS.add(Objects.requireNonNull(listener));
        List.copyOf(RUNNING).forEach(physics -> PublicPhysics.tell(listener, physics));
    }

    public static synchronized void started(Physics physics) {
        RUNNING.add(physics);
        List.copyOf(LISTENERS).forEach(listener -> PublicPhysics.tell(listener, physics));
    }

    public static synchronized void stopped(Physics physics) {
        RUNNING.remove(physics);
    }
}
