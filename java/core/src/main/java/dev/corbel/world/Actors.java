package dev.corbel.world;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.host.Actor;
import dev.corbel.protocol.Events;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The numbers by which one engine knows players. Any thread may use it. */
public final class Actors {
    public static final int NOBODY = 0;

    private final EventBuffer events;
    private final Map<UUID, Known> byUuid = new HashMap<>();
    private final List<Known> byNumber = new ArrayList<>();
    /** One player's changes come in runs. */
    private volatile @Nullable Known latest;

    /** A copy, so that a player who has left can be collected. */
    private record Known(int number, UUID uuid, String name, boolean isCreative) implements Actor {}

    public Actors(EventBuffer events) {
        this.events = events;
    }

    /** Introduces the player to the engine first, if they are new or have changed. */
    public int numberOf(@Nullable Actor actor) {
        if (actor == null) {
            return NOBODY;
        }
        UUID uuid = actor.uuid();
        boolean isCreative = actor.isCreative();
        Known recent = latest;
        if (recent != null && recent.isCreative() == isCreative && recent.uuid().equals(uuid)) {
            return recent.number();
        }
        synchronized (events) {
            Known known = introduce(actor, uuid, isCreative);
            latest = known;
            return known.number();
        }
    }

    private Known introduce(Actor actor, UUID uuid, boolean isCreative) {
        Known known = byUuid.get(uuid);
        if (known != null && known.isCreative() == isCreative) {
            return known;
        }
        int number = known == null ? byNumber.size() + 1 : known.number();
        Known current = new Known(number, uuid, actor.name(), isCreative);
        if (known == null) {
            byNumber.add(current);
        } else {
            byNumber.set(number - 1, current);
        }
        byUuid.put(uuid, current);
        events.add(out -> Events.Server.actor(out, 0, number, uuid.toString(), current.name(), isCreative));
        return current;
    }

    public @Nullable Actor find(int number) {
        synchronized (events) {
            return number > NOBODY && number <= byNumber.size() ? byNumber.get(number - 1) : null;
        }
    }

    /** For a new engine. */
    void forget() {
        synchronized (events) {
            byUuid.clear();
            byNumber.clear();
            latest = null;
        }
    }
}
