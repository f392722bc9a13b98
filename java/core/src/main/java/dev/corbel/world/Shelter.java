package dev.corbel.world;

import dev.corbel.host.Actor;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.SectionPos;
import dev.corbel.protocol.WorldAction;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built blocks of one level that the engine wants kept out of the game's craters. Any thread may use it. */
public final class Shelter {
    private final Map<SectionPos, long[]> sections = new HashMap<>();
    private WorldAction.@Nullable Sheltering terms;

    public synchronized void accept(WorldAction.Sheltering newTerms) {
        sections.clear();
        terms = newTerms;
    }

    synchronized void accept(WorldAction.Sheltered sheltered) {
        if (sheltered.words().length == 0) {
            sections.remove(sheltered.at());
        } else {
            sections.put(sheltered.at(), sheltered.words());
        }
    }

    synchronized void forget(int chunkX, int chunkZ, int minY, int maxY) {
        for (int y = minY >> 4; y <= maxY >> 4 && !sections.isEmpty(); y++) {
            sections.remove(new SectionPos(chunkX, y, chunkZ));
        }
    }

    synchronized void clear() {
        sections.clear();
        terms = null;
    }

    /** Whether the blast model will take this blast up. */
    public synchronized boolean holdsAgainst(float power, @Nullable Actor actor) {
        if (terms == null || !(power > 0 && power <= terms.maxPower())) {
            return false;
        }
        return actor == null
                || !((terms.isCreativeExempt() && actor.isCreative())
                        || terms.exempt().contains(actor.uuid().toString()));
    }

    public synchronized boolean contains(Pos pos) {
        long[] words = sections.get(new SectionPos(pos.x() >> 4, pos.y() >> 4, pos.z() >> 4));
        int index = (pos.y() & 15) << 8 | (pos.z() & 15) << 4 | (pos.x() & 15);
        return words != null && (words[index / 64] >>> (index % 64) & 1) != 0;
    }
}
