package dev.corbel.minestom.adapter;

import dev.corbel.protocol.Pos;
import java.util.function.Consumer;

/** The cells between two corners, both included. */
public record Box(Pos min, Pos max) {
    public static Box between(Pos a, Pos b) {
        return new Box(
                new Pos(Math.min(a.x(), b.x()), Math.min(a.y(), b.y()), Math.min(a.z(), b.z())),
                new Pos(Math.max(a.x(), b.x()), Math.max(a.y(), b.y()), Math.max(a.z(), b.z())));
    }

    public boolean contains(Pos pos) {
        return pos.x() >= min.x()
                && pos.x() <= max.x()
                && pos.y() >= min.y()
                && pos.y() <= max.y()
                && pos.z() >= min.z()
                && pos.z() <= max.z();
    }

    /** From the bottom up. */
    public void forEach(Consumer<Pos> action) {
        for (int y = min.y(); y <= max.y(); y++) {
            for (int z = min.z(); z <= max.z(); z++) {
                for (int x = min.x(); x <= max.x(); x++) {
                    action.accept(new Pos(x, y, z));
                }
            }
        }
    }
}
