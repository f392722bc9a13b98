package dev.corbel.host;

import dev.corbel.protocol.Vec3;

/** Items as they appear in the world. */
public record Drop(Vec3 at, Stack stack) {}
