package dev.corbel.show;

import dev.corbel.bridge.Deadline;
import dev.corbel.host.Display;
import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.FlightAction;
import dev.corbel.protocol.Part;
import dev.corbel.protocol.Pose;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Draws what is in flight, with a display for each block. The blocks take turns, so a short budget makes the motion
 * coarser and never stops it. A piece that nobody is near costs nothing, and takes none of the cap.
 */
public final class Pictures {
    private static final double RANGE_BLOCKS = 160;
    /** A display is lit and culled at its anchor, so one that has travelled this far gets a new one. */
    private static final double MAX_DRIFT_BLOCKS = 48;

    private static final int MIN_MOVE_TICKS = 2;
    private static final int MAX_MOVE_TICKS = 10;
    private static final int AUDIENCE_TICKS = 10;
    private static final int ADMISSIONS_PER_TICK = 128;

    private final Map<Key, Piece> pieces = new HashMap<>();
    private final SequencedSet<Piece> undrawn = new LinkedHashSet<>();
    private final Queue<Drawn> drawn = new ArrayDeque<>();
    private long tick;

    private record Key(int level, long picture) {}

    private static final class Piece {
        final Level level;
        final List<Part> parts;
        Pose pose;
        List<HostPlayer> audience = List.of();
        long audienceTick = -AUDIENCE_TICKS;
        boolean isGone;

        Piece(Level level, List<Part> parts, Pose pose) {
            this.level = level;
            this.parts = parts;
            this.pose = pose;
        }
    }

    /** One block, as its viewers last saw it. */
    private static final class Drawn {
        final Piece piece;
        final Part part;
        List<HostPlayer> viewers = List.of();

        @Nullable
        Display display;

        Vec3 anchor;
        Pose pose;
        long movedTick;

        Drawn(Piece piece, Part part) {
            this.piece = piece;
            this.part = part;
            this.anchor = piece.pose.at();
            this.pose = piece.pose;
        }

        void hide() {
            if (display != null) {
                viewers.forEach(display::hideFrom);
            }
            display = null;
            viewers = List.of();
        }
    }

    public void accept(Level level, FlightAction.Show show) {
        Piece piece = new Piece(level, show.parts(), show.pose());
        retire(pieces.put(new Key(show.level(), show.picture()), piece));
        undrawn.add(piece);
    }

    public void accept(FlightAction.Move move) {
        Piece piece = pieces.get(new Key(move.level(), move.picture()));
        if (piece != null) {
            piece.pose = move.pose();
        }
    }

    public void accept(FlightAction.Hide hide) {
        retire(pieces.remove(new Key(hide.level(), hide.picture())));
    }

    public int drawnCount() {
        return drawn.size();
    }

    public void draw(int cap, Deadline deadline) {
        tick++;
        admit(cap);
        for (int left = drawn.size(); left > 0; left--) {
            Drawn block = drawn.remove();
            if (block.piece.isGone) {
                block.hide();
            } else {
                drawn.add(block);
                update(block);
            }
            if (deadline.hasPassed()) {
                return;
            }
        }
    }

    public void clear(Level level) {
        List.copyOf(pieces.keySet()).stream()
                .filter(key -> key.level() == level.number())
                .forEach(key -> retire(pieces.remove(key)));
        drawn.stream().filter(block -> block.piece.isGone).forEach(Drawn::hide);
        drawn.removeIf(block -> block.piece.isGone);
    }

    private void retire(@Nullable Piece piece) {
        if (piece != null) {
            piece.isGone = true;
            undrawn.remove(piece);
        }
    }

    private void admit(int cap) {
        for (int left = Math.min(ADMISSIONS_PER_TICK, undrawn.size()); left > 0 && drawn.size() < cap; left--) {
            Piece piece = undrawn.removeFirst();
            if (audience(piece).isEmpty()) {
                undrawn.add(piece);
                continue;
            }
            // One large piece leaves room for those that follow it.
            int count = Math.min(piece.parts.size(), Math.ceilDiv((cap - drawn.size()) * 3, 4));
            piece.parts.subList(0, count).forEach(part -> drawn.add(new Drawn(piece, part)));
        }
    }

    private List<HostPlayer> audience(Piece piece) {
        if (tick - piece.audienceTick >= AUDIENCE_TICKS) {
            List<HostPlayer> near = new ArrayList<>();
            for (Level.Viewer viewer : piece.level.viewers()) {
                if (Geometry.isWithin(viewer.at(), piece.pose.at(), RANGE_BLOCKS)) {
                    near.add(viewer.player());
                }
            }
            piece.audienceTick = tick;
            if (!near.equals(piece.audience)) {
                piece.audience = near;
            }
        }
        return piece.audience;
    }

    private void update(Drawn block) {
        List<HostPlayer> audience = audience(block.piece);
        Pose pose = block.piece.pose;
        boolean isMoveDue = tick - block.movedTick >= MIN_MOVE_TICKS && !pose.equals(block.pose);
        boolean hasSameViewers = audience.equals(block.viewers);
        if (!isMoveDue && hasSameViewers) {
            return;
        }
        Vec3 centre = place(pose, block.part.offset(), 0);
        if (!Geometry.isWithin(centre, block.anchor, MAX_DRIFT_BLOCKS)) {
            block.hide();
            hasSameViewers = false;
        }
        if (block.display == null) {
            block.anchor = centre;
            block.display = block.piece.level.world().newDisplay(block.part.state(), centre);
        }
        Display display = block.display;
        if (display != null) {
            Display.Transform transform = transform(pose, block.part.offset(), block.anchor);
            if (isMoveDue && !block.viewers.isEmpty()) {
                display.move(block.viewers, transform, (int) Math.min(tick - block.movedTick, MAX_MOVE_TICKS));
            }
            if (!hasSameViewers) {
                changeViewers(display, block.viewers, audience, transform);
            }
        }
        block.viewers = audience;
        block.pose = pose;
        block.movedTick = tick;
    }

    private static void changeViewers(
            Display display, List<HostPlayer> before, List<HostPlayer> after, Display.Transform transform) {
        for (HostPlayer player : before) {
            if (!after.contains(player)) {
                display.hideFrom(player);
            }
        }
        for (HostPlayer player : after) {
            if (!before.contains(player)) {
                display.showTo(player, transform);
            }
        }
    }

    /** A display turns about its block's lowest corner. */
    static Display.Transform transform(Pose pose, Vec3 offset, Vec3 anchor) {
        Vec3 corner = place(pose, offset, -0.5);
        return new Display.Transform(
                (float) (corner.x() - anchor.x()),
                (float) (corner.y() - anchor.y()),
                (float) (corner.z() - anchor.z()),
                pose.x(),
                pose.y(),
                pose.z(),
                pose.w());
    }

    /** Where a point of the piece is in the world, after a shift along each of the piece's own axes. */
    private static Vec3 place(Pose pose, Vec3 offset, double shift) {
        double x = offset.x() + shift;
        double y = offset.y() + shift;
        double z = offset.z() + shift;
        double crossX = 2 * (pose.y() * z - pose.z() * y);
        double crossY = 2 * (pose.z() * x - pose.x() * z);
        double crossZ = 2 * (pose.x() * y - pose.y() * x);
        return new Vec3(
                pose.at().x() + x + pose.w() * crossX + pose.y() * crossZ - pose.z() * crossY,
                pose.at().y() + y + pose.w() * crossY + pose.z() * crossX - pose.x() * crossZ,
                pose.at().z() + z + pose.w() * crossZ + pose.x() * crossY - pose.y() * crossX);
    }
}
