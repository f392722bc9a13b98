package dev.corbel.world;

import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;

/** Arithmetic on the protocol's positions and vectors. */
public final class Geometry {
    /** How far the game's worlds reach from their middle. */
    public static final int WORLD_RADIUS = 30_000_000;

    private Geometry() {}

    public static Vec3 centre(Pos pos) {
        return new Vec3(pos.x() + 0.5, pos.y() + 0.5, pos.z() + 0.5);
    }

    public static Pos cell(Vec3 at) {
        return new Pos((int) Math.floor(at.x()), (int) Math.floor(at.y()), (int) Math.floor(at.z()));
    }

    public static Pos offset(Pos pos, int x, int y, int z) {
        return new Pos(pos.x() + x, pos.y() + y, pos.z() + z);
    }

    public static Vec3 scaled(Vec3 vector, double factor) {
        return new Vec3(vector.x() * factor, vector.y() * factor, vector.z() * factor);
    }

    public static boolean isWithin(Vec3 a, Vec3 b, double distance) {
        double x = a.x() - b.x();
        double y = a.y() - b.y();
        double z = a.z() - b.z();
        return x * x + y * y + z * z <= distance * distance;
    }

    /** False for what a broken entity can have and the engine refuses: not a number, or outside any world. */
    public static boolean isSane(Vec3 vector) {
        return Math.abs(vector.x()) <= WORLD_RADIUS
                && Math.abs(vector.y()) <= WORLD_RADIUS
                && Math.abs(vector.z()) <= WORLD_RADIUS;
    }
}
