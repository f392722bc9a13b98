package dev.corbel.show;

import dev.corbel.bridge.Deadline;
import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.ShowAction;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

/**
 * The cracks of one level. The game stores none, and a client forgets them, so each player's view is compared with
 * what it should be: after every change, and once a second for those who have arrived or moved.
 */
public final class Cracks {
    /** Past this the oldest go, so that a great fire wipes out no cracks but its own. */
    private static final int MAX_COUNT_PER_CHUNK = 256;

    private static final int MAX_PACKETS_PER_PLAYER = 32;
    private static final int RANGE_CHUNKS = 2;
    private static final double RANGE_BLOCKS = 16 * RANGE_CHUNKS;
    private static final int CHECK_TICKS = 20;
    /** A client forgets a crack after 400. */
    private static final int RESEND_TICKS = 300;

    private static final int CLEARED = -1;

    private final Level level;
    private final Map<Chunk, SequencedMap<Pos, Crack>> cracks = new HashMap<>();
    private final Map<HostPlayer, View> views = new HashMap<>();
    private int lastId;
    private long version;
    private long tick;

    private record Chunk(int x, int z) {
        static Chunk of(Pos pos) {
            return new Chunk(pos.x() >> 4, pos.z() >> 4);
        }
    }

    private record Crack(int id, int stage) {}

    private record Sent(Crack crack, long tick) {}

    private static final class View {
        final Map<Pos, Sent> sent = new HashMap<>();
        long version = -1;
        long checkedTick;
    }

    public Cracks(Level level) {
        this.level = level;
    }

    public void accept(ShowAction.Crack action) {
        version++;
        Chunk chunk = Chunk.of(action.pos());
        SequencedMap<Pos, Crack> ofChunk = cracks.computeIfAbsent(chunk, _ -> new LinkedHashMap<>());
        Crack old = ofChunk.remove(action.pos());
        if (action.stage() == 0) {
            if (ofChunk.isEmpty()) {
                cracks.remove(chunk);
            }
            return;
        }
        if (ofChunk.size() == MAX_COUNT_PER_CHUNK) {
            ofChunk.pollFirstEntry();
        }
        // An id that is not negative could be a player's own.
        lastId = lastId == Integer.MIN_VALUE ? -1 : lastId - 1;
        ofChunk.put(action.pos(), new Crack(old == null ? lastId : old.id(), Math.min(action.stage(), 10) - 1));
    }

    public void send(Deadline deadline) {
        tick++;
        if (cracks.isEmpty() && views.isEmpty()) {
            return;
        }
        List<Level.Viewer> viewers = level.viewers();
        Set<HostPlayer> present = new HashSet<>();
        viewers.forEach(viewer -> present.add(viewer.player()));
        views.keySet().retainAll(present);
        for (int i = 0; i < viewers.size() && (i == 0 || !deadline.hasPassed()); i++) {
            Level.Viewer viewer = viewers.get((int) ((i + tick) % viewers.size()));
            View view = views.computeIfAbsent(viewer.player(), _ -> new View());
            if ((view.version != version || tick - view.checkedTick >= CHECK_TICKS) && update(viewer, view)) {
                view.version = version;
                view.checkedTick = tick;
            }
        }
        if (cracks.isEmpty()) {
            views.values().removeIf(view -> view.sent.isEmpty());
        }
    }

    public void clear() {
        views.forEach((player, view) ->
                view.sent.forEach((pos, sent) -> player.showCrack(sent.crack().id(), pos, CLEARED)));
        views.clear();
        cracks.clear();
    }

    /** False if there was more to send than one tick allows. */
    private boolean update(Level.Viewer viewer, View view) {
        int packetsLeft = MAX_PACKETS_PER_PLAYER;
        for (Iterator<Map.Entry<Pos, Sent>> shown = view.sent.entrySet().iterator(); shown.hasNext(); ) {
            Map.Entry<Pos, Sent> entry = shown.next();
            int id = entry.getValue().crack().id();
            Map<Pos, Crack> ofChunk = cracks.get(Chunk.of(entry.getKey()));
            Crack crack = ofChunk == null ? null : ofChunk.get(entry.getKey());
            if (crack == null || crack.id() != id || !isInRange(viewer, entry.getKey())) {
                viewer.player().showCrack(id, entry.getKey(), CLEARED);
                shown.remove();
                if (--packetsLeft == 0) {
                    return false;
                }
            }
        }
        for (Map.Entry<Pos, Crack> entry : near(viewer)) {
            Crack crack = entry.getValue();
            if (!isInRange(viewer, entry.getKey())) {
                continue;
            }
            Sent sent = view.sent.get(entry.getKey());
            if (sent == null || !sent.crack().equals(crack) || tick - sent.tick() >= RESEND_TICKS) {
                viewer.player().showCrack(crack.id(), entry.getKey(), crack.stage());
                view.sent.put(entry.getKey(), new Sent(crack, tick));
                if (--packetsLeft == 0) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The cracks of the chunks in range, the newest of each first. */
    private List<Map.Entry<Pos, Crack>> near(Level.Viewer viewer) {
        Chunk own = Chunk.of(Geometry.cell(viewer.at()));
        List<Map.Entry<Pos, Crack>> near = new ArrayList<>();
        for (int x = -RANGE_CHUNKS; x <= RANGE_CHUNKS; x++) {
            for (int z = -RANGE_CHUNKS; z <= RANGE_CHUNKS; z++) {
                SequencedMap<Pos, Crack> ofChunk = cracks.get(new Chunk(own.x() + x, own.z() + z));
                if (ofChunk != null) {
                    near.addAll(ofChunk.reversed().entrySet());
                }
            }
        }
        return near;
    }

    private static boolean isInRange(Level.Viewer viewer, Pos pos) {
        return Geometry.isWithin(viewer.at(), Geometry.centre(pos), RANGE_BLOCKS);
    }
}
