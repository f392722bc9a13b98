package dev.corbel.fabric;

import dev.corbel.fabric.check.Feature;
import dev.corbel.fabric.check.SelfCheck;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.fabricmc.api.ModInitializer;

/** The entry point. It names no game class, so that it loads on any version and can say what is wrong. */
public final class CorbelMod implements ModInitializer {
    @Override
    public void onInitialize() {
        Guard.run("starting", CorbelMod::start);
    }

    private static void start() {
        Set<Feature> wanted = EnumSet.allOf(Feature.class);
        if (!Mods.hasClaims()) {
            wanted.remove(Feature.CLAIMS);
        }
        if (!Mods.isDedicatedServer()) {
            wanted.removeAll(List.of(Feature.SPAWN_PROTECTION, Feature.RCON));
        }
        List<String> shortcomings = SelfCheck.ofThisGame().shortcomings(wanted);
        if (!shortcomings.isEmpty()) {
            Guard.LOG.warn(
                    "This version of the game or of Fabric API lacks parts that Corbel uses. Look for a newer"
                            + " Corbel.\n"
                            + "  {}",
                    String.join("\n  ", shortcomings));
        }
        if (Stream.of(Feature.PHYSICS, Feature.CHANGES, Feature.CLAIMS, Feature.SPAWN_PROTECTION)
                .filter(wanted::contains)
                .allMatch(Feature::isOn)) {
            Wiring.connect(shortcomings);
            Guard.arm();
        }
    }
}
