package net.minecraft.client.server;

import java.util.function.BooleanSupplier;
import net.minecraft.server.MinecraftServer;

/** Single player's server, which saves as it pauses and then leaves out the whole of its tick. */
public class IntegratedServer extends MinecraftServer {
    private boolean wasPaused;

    @Override
    protected void tickServer(BooleanSupplier haveTime) {
        if (isPaused && !wasPaused) {
            saveAllChunks();
        }
        wasPaused = isPaused;
        if (!isPaused) {
            super.tickServer(haveTime);
        }
    }
}
