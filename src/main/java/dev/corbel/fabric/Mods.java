package dev.corbel.fabric;

import net.fabricmc.loader.api.FabricLoader;

/** The other mods that Corbel works with. */
public final class Mods {
    private Mods() {}

    public static boolean hasClaims() {
        return FabricLoader.getInstance().isModLoaded("common-protection-api");
    }
}
