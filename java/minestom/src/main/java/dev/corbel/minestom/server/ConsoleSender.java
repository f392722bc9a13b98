package dev.corbel.minestom.server;

import dev.corbel.host.HostPlayer;
import dev.corbel.host.Sender;
import dev.corbel.host.Text;
import dev.corbel.protocol.Vec3;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The console, which may do anything and is nowhere. */
record ConsoleSender(String worldId, Consumer<String> output) implements Sender {
    @Override
    public boolean hasPermission(String node, boolean isForEveryone) {
        return true;
    }

    @Override
    public @Nullable Vec3 position() {
        return null;
    }

    @Override
    public @Nullable HostPlayer player() {
        return null;
    }

    @Override
    public void send(Text text) {
        output.accept(text.plain());
    }
}
