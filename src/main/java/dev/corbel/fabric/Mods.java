package dev.corbel.fabric;

import net.fabricmc.api.EnvType;
import net.fabricmc.loader.api.FabricLoader;

/** What the loader knows of this install. */
public final class Mods {
    private Mods() {}

    public static boolean hasClaims() {
        return FabricLoader.getInstance().isModLoaded("common-protection-api");
    }

    /** False in a client, also while its world is open to the LAN. */
    public static boolean isDedicatedServer() {
        return FabricLoader.getInstance().getEnvironmentType() == EnvType.SERVER;
    }
}
