package dev.corbel.show;

import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.Requests;
import dev.corbel.host.Display;
import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.Action;
import dev.corbel.protocol.Bounds;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StructureAction;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** Coats the most loaded built blocks around one player in coloured glass, which nobody else sees. */
public final class Overlay implements Guides.Guide {
    private static final int RADIUS_BLOCKS = 24;
    private static final int MAX_BLOCKS = 400;
    private static final int REFRESH_TICKS = 30;
    private static final float INSET = (1 - Display.SHELL_SCALE) / 2;
    private static final Display.Transform CENTRED = new Display.Transform(INSET, INSET, INSET, 0, 0, 0, 1);

    private final Level level;
    private final HostPlayer player;
    private final Requests requests;
    private final BlockTable table;
    private final Map<Pos, Shell> shown = new HashMap<>();
    private final Map<Pos, String> wanted = new HashMap<>();
    private final Queue<Pos> changed = new ArrayDeque<>();
    private boolean isAsking;
    private long nextTick;

    private record Shell(String colour, Display display) {}

    public Overlay(Level level, HostPlayer player, Requests requests, BlockTable table) {
        this.level = level;
        this.player = player;
        this.requests = requests;
        this.table = table;
    }

    /** Light to dark as well as cold to warm, for eyes that cannot tell red from green. */
    private static String colour(double ratio) {
        return ratio < 0.4 ? "light_blue" : ratio < 0.7 ? "yellow" : ratio < 0.9 ? "orange" : "red";
    }

    @Override
    public void tick(long tick, Deadline deadline) {
        for (Pos pos = changed.poll(); pos != null; pos = deadline.hasPassed() ? null : changed.poll()) {
            redraw(pos);
        }
        if (!isAsking && changed.isEmpty() && tick >= nextTick && Geometry.isSane(player.position())) {
            isAsking = true;
            nextTick = tick + REFRESH_TICKS;
            Bounds near = Geometry.around(Geometry.cell(player.position()), RADIUS_BLOCKS);
            requests.ask(
                    (out, request) -> Events.Structure.stresses(out, level.number(), request, near, MAX_BLOCKS),
                    Action.class,
                    this::hear,
                    () -> isAsking = false);
        }
    }

    private void hear(Action answer) {
        isAsking = false;
        if (answer instanceof StructureAction.Stresses found) {
            wanted.clear();
            found.stresses().forEach(stress -> wanted.put(stress.pos(), colour(stress.ratio())));
            found.stresses().forEach(stress -> changed.add(stress.pos()));
            shown.keySet().stream().filter(pos -> !wanted.containsKey(pos)).forEach(changed::add);
        }
    }

    private void redraw(Pos pos) {
        Shell old = shown.get(pos);
        String colour = wanted.get(pos);
        if (old != null && old.colour().equals(colour)) {
            return;
        }
        if (old != null) {
            shown.remove(pos);
            old.display().hideFrom(player);
        }
        if (colour != null) {
            int glass = table.parse("minecraft:" + colour + "_stained_glass").orElse(0);
            Display display = level.world().newShell(glass, new Vec3(pos.x(), pos.y(), pos.z()));
            if (display != null) {
                display.showTo(player, CENTRED);
                shown.put(pos, new Shell(colour, display));
            }
        }
    }

    @Override
    public void end() {
        shown.values().forEach(shell -> shell.display().hideFrom(player));
        shown.clear();
    }
}
