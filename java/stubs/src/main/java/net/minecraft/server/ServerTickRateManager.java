package net.minecraft.server;

public class ServerTickRateManager {
    public boolean isFrozen;

    public boolean runsNormally() {
        return !isFrozen;
    }
}
