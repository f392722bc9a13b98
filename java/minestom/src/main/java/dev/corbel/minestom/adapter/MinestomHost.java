package dev.corbel.minestom.adapter;

import dev.corbel.host.BlockFacts;
import dev.corbel.host.Host;
import java.nio.file.Path;
import java.util.List;

/** Minestom as a host, with {@code config/} and {@code world/} in one folder. */
public record MinestomHost(Path serverFolder) implements Host {
    @Override
    public Path configFolder() {
        return serverFolder.resolve("config");
    }

    @Override
    public Path saveFolder() {
        return serverFolder.resolve("world");
    }

    @Override
    public List<BlockFacts> blocks() {
        return MinestomBlocks.ALL;
    }
}
