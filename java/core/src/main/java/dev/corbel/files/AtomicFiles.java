package dev.corbel.files;

import java.io.IOException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** Writes a file so that a full disk or a kill never leaves half of it. */
public final class AtomicFiles {
    private AtomicFiles() {}

    public static void replace(Path file, String text) throws IOException {
        write(file, text, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Fails if the file exists. */
    public static void create(Path file, String text) throws IOException {
        write(file, text);
    }

    private static void write(Path file, String text, CopyOption... options) throws IOException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        Path partial = folder.resolve(file.getFileName() + ".part");
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        try {
            Files.deleteIfExists(partial);
            Files.writeString(partial, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC);
            Files.move(partial, file, options);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
