package dev.corbel.world;

import dev.corbel.protocol.Bounds;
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

    /** The box with those opposite corners. */
    public static Bounds between(Pos a, Pos b) {
        return new Bounds(
                new Pos(Math.min(a.x(), b.x()), Math.min(a.y(), b.y()), Math.min(a.z(), b.z())),
                new Pos(Math.max(a.x(), b.x()), Math.max(a.y(), b.y()), Math.max(a.z(), b.z())));
    }

    public static Bounds around(Pos centre, int radius) {
        return new Bounds(offset(centre, -radius, -radius, -radius), offset(centre, radius, radius, radius));
    }

    public static Vec3 scaled(Vec3 vector, double factor) {
        return new Vec3(vector.x() * factor, vector.y() * factor, vector.z() * factor);
    }

    public static double distance(Vec3 a, Vec3 b) {
        double x = a.x() - b.x();
        double y = a.y() - b.y();
        double z = a.z() - b.z();
        return Math.sqrt(x * x + y * y + z * z);
    }

    public static boolean isWithin(Vec3 a, Vec3 b, double distance) {
        return distance(a, b) <= distance;
    }

    /** False for what a broken entity can have and the engine refuses: not a number, or outside any world. */
    public static boolean isSane(Vec3 vector) {
        return Math.abs(vector.x()) <= WORLD_RADIUS
                && Math.abs(vector.y()) <= WORLD_RADIUS
                && Math.abs(vector.z()) <= WORLD_RADIUS;
    }
}
