package dev.corbel.apply;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.corbel.bridge.Deadline;
import dev.corbel.files.AtomicFiles;
import dev.corbel.protocol.Pos;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Blocks that had to be dropped where no chunk was loaded. They wait for their chunk, and in a file while the server
 * is stopped. The file is deleted when it is read, so a kill can lose them but never double them.
 */
public final class Strays {
    private static final Logger LOG = LoggerFactory.getLogger("Corbel");
    private static final int VERSION = 1;
    static final int MAX_COUNT = 100_000;
    private static final int CHECKS_PER_TICK = 64;

    private final Queue<Stray> waiting = new ArrayDeque<>();
    private boolean hasOverflowed;

    /** The data is in Base64. */
    private record Stray(
            String dimension,
            Pos pos,
            String state,
            @Nullable String data,
            boolean withLoot) {}

    private record Saved(int version, @Nullable List<Stray> blocks) {}

    void add(Level level, Pos pos, String state, byte @Nullable [] data, boolean withLoot) {
        if (waiting.size() < MAX_COUNT) {
            String encoded = data == null ? null : Base64.getEncoder().encodeToString(data);
            waiting.add(new Stray(level.id(), pos, state, encoded, withLoot));
        } else if (!hasOverflowed) {
            hasOverflowed = true;
            LOG.warn("{} fallen blocks are waiting for their chunks to load. Any more are lost.", MAX_COUNT);
        }
    }

    public int count() {
        return waiting.size();
    }

    /** Looks at the next few, and drops those whose chunk is back. */
    public void drop(Levels levels, BlockTable table, Deadline deadline) {
        for (int left = Math.min(CHECKS_PER_TICK, waiting.size()); left > 0; left--) {
            Stray stray = waiting.remove();
            Level level = levels.find(stray.dimension());
            if (level == null || !level.isLoaded(stray.pos())) {
                waiting.add(stray);
                continue;
            }
            byte[] data = stray.data() == null ? null : Base64.getDecoder().decode(stray.data());
            table.parse(stray.state())
                    .ifPresent(state -> level.world().drop(level.clamp(stray.pos()), state, data, stray.withLoot()));
            if (deadline.hasPassed()) {
                return;
            }
        }
    }

    public void load(Path file) {
        if (!Files.exists(file)) {
            return;
        }
        try {
            Saved saved = new Gson().fromJson(Files.readString(file), Saved.class);
            if (saved == null || saved.version() != VERSION || saved.blocks() == null) {
                throw new IOException("it is damaged, or from a newer version");
            }
            Files.delete(file);
            waiting.addAll(saved.blocks());
        } catch (IOException | JsonParseException error) {
            LOG.warn("{} cannot be used, and is left as it is: {}", file, error.getMessage());
        }
    }

    public void save(Path file) {
        if (waiting.isEmpty()) {
            return;
        }
        try {
            AtomicFiles.create(file, new Gson().toJson(new Saved(VERSION, List.copyOf(waiting))));
            waiting.clear();
        } catch (IOException error) {
            LOG.warn("{} fallen blocks in unloaded chunks could not be saved: {}", waiting.size(), error.toString());
        }
    }
}
