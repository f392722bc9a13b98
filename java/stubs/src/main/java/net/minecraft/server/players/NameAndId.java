package net.minecraft.server.players;

import java.util.UUID;

public record NameAndId(UUID id, String name) {}
