package net.fabricmc.loader.api;

import java.nio.file.Path;
import net.fabricmc.api.EnvType;
import standin.Installation;

public interface FabricLoader {
    static FabricLoader getInstance() {
        return Installation.current;
    }

    Path getConfigDir();

    Path getGameDir();

    boolean isModLoaded(String id);

    EnvType getEnvironmentType();
}
