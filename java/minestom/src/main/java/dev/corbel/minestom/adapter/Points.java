package dev.corbel.minestom.adapter;

import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Vec;

/** Between the protocol's positions and Minestom's. */
public final class Points {
    private Points() {}

    public static BlockVec of(Pos pos) {
        return new BlockVec(pos.x(), pos.y(), pos.z());
    }

    public static Vec of(Vec3 vector) {
        return new Vec(vector.x(), vector.y(), vector.z());
    }

    public static Vec3 vector(Point point) {
        return new Vec3(point.x(), point.y(), point.z());
    }

    public static Pos cell(Point point) {
        return new Pos(point.blockX(), point.blockY(), point.blockZ());
    }
}
