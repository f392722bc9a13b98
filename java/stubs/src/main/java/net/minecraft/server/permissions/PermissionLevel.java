package net.minecraft.server.permissions;

public enum PermissionLevel {
    ALL,
    GAMEMASTERS
}
