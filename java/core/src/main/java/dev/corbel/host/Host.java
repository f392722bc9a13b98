package dev.corbel.host;

import java.nio.file.Path;
import java.util.List;

/** One running server. */
public interface Host {
    /** The server's own folder, under which the native library may be unpacked. */
    Path serverFolder();

    /** The folder that holds {@code corbel.json}. */
    Path configFolder();

    /** The world's save folder. Corbel keeps its data in a folder of its own in there. */
    Path saveFolder();

    /** Every block, in the order of its state ids, with the tags that it has now. */
    List<BlockFacts> blocks();

    /** What the adapter has had to switch off, one sentence each, for the status command. */
    default List<String> shortcomings() {
        return List.of();
    }
}
