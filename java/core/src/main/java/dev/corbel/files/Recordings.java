package dev.corbel.files;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The recordings that the engine has written into a store's folder. */
public final class Recordings {
    private static final String EXTENSION = ".corbelrec";
    private static final int MAX_COUNT = 1000;

    public record Recording(String name, long byteCount, Instant written) {}

    private Recordings() {}

    /** The newest first. */
    public static List<Recording> in(Path storeFolder) {
        Path folder = storeFolder.resolve("recordings");
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(Path::toFile)
                    .filter(file -> file.getName().endsWith(EXTENSION) && file.isFile())
                    .limit(MAX_COUNT)
                    .map(Recordings::describe)
                    .sorted(Comparator.comparing(Recording::written).reversed().thenComparing(Recording::name))
                    .toList();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static Recording describe(File file) {
        String name = file.getName().substring(0, file.getName().length() - EXTENSION.length());
        return new Recording(name, file.length(), Instant.ofEpochMilli(file.lastModified()));
    }
}
