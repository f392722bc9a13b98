package net.minecraft.server.dedicated;

import net.minecraft.server.MinecraftServer;

public class DedicatedServer extends MinecraftServer {
    public int spawnProtection;

    public int spawnProtectionRadius() {
        return spawnProtection;
    }
}
