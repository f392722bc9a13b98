package standin;

import java.nio.file.Path;
import java.util.Set;
import net.fabricmc.api.EnvType;
import net.fabricmc.loader.api.FabricLoader;

/** A server's folder, and the mods in it. */
public record Installation(Path folder, EnvType side, Set<String> mods) implements FabricLoader {
    public static Installation current;

    public static void use(Path folder, EnvType side, String... mods) {
        current = new Installation(folder, side, Set.of(mods));
    }

    @Override
    public Path getConfigDir() {
        return folder.resolve("config");
    }

    @Override
    public Path getGameDir() {
        return folder;
    }

    @Override
    public boolean isModLoaded(String id) {
        return mods.contains(id);
    }

    @Override
    public EnvType getEnvironmentType() {
        return side;
    }
}
