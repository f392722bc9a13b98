package dev.corbel.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Unpacks this platform's library from the jar and loads it, from the first folder that allows that. */
public final class NativeLoader {
    /** Names a folder to try first. It cannot be in the config file, which the library reads. */
    static final String FOLDER_PROPERTY = "corbel.natives";

    static final String FOLDER_VARIABLE = "CORBEL_NATIVES";
    /** Another server may be just about to load a file of its own version, so only old ones are cleared. */
    private static final Duration STALE_AGE = Duration.ofDays(1);

    private static @Nullable Path loaded;

    private final Platform platform;
    private final Function<String, @Nullable InputStream> resources;
    private final Consumer<Path> linker;

    /** The message says what was tried and what to do. */
    public static final class LoadException extends Exception {
        LoadException(String message) {
            super(message);
        }
    }

    /** A shared folder is one in which other users can create files. */
    record Folder(String path, boolean isShared) {}

    NativeLoader(Platform platform, Function<String, @Nullable InputStream> resources, Consumer<Path> linker) {
        this.platform = platform;
        this.resources = resources;
        this.linker = linker;
    }

    /** Loads the library once for the process, which in single player runs many servers, and returns its file. */
    public static synchronized Path load(Path serverFolder) throws LoadException {
        if (loaded == null) {
            NativeLoader loader = new NativeLoader(
                    Platform.current(),
                    name -> NativeLoader.class.getResourceAsStream("/" + name),
                    file -> System.load(file.toString()));
            loaded = loader.loadFrom(folders(serverFolder));
        }
        return loaded;
    }

    static List<Folder> folders(Path serverFolder) {
        List<Folder> folders = new ArrayList<>();
        String named = System.getProperty(FOLDER_PROPERTY, System.getenv(FOLDER_VARIABLE));
        if (named != null && !named.isBlank()) {
            folders.add(new Folder(named, false));
        }
        String user = System.getProperty("user.name", "").replaceAll("\\W", "_");
        folders.add(new Folder(serverFolder + "/.corbel/natives", false));
        folders.add(new Folder(System.getProperty("java.io.tmpdir") + "/corbel-" + user, true));
        folders.add(new Folder(System.getProperty("user.home") + "/.cache/corbel/natives", false));
        return folders;
    }

    Path loadFrom(List<Folder> folders) throws LoadException {
        byte[] library = read();
        String name = platform.fileName("-" + hash(library));
        List<String> attempts = new ArrayList<>();
        for (Folder folder : folders) {
            try {
                Path file = unpack(folder, name, library);
                linker.accept(file);
                clearStale(file);
                return file;
            } catch (IllegalCallerException denied) {
                attempts.add(folder.path() + ": " + denied);
                throw failure(attempts, "Add --enable-native-access=ALL-UNNAMED to the server's Java flags.");
            } catch (IOException | RuntimeException | LinkageError error) {
                attempts.add(folder.path() + ": " + error);
            }
        }
        throw failure(
                attempts,
                "If these folders are read-only or mounted noexec, name one that is neither with -D" + FOLDER_PROPERTY
                        + "=FOLDER or the variable " + FOLDER_VARIABLE + ". Otherwise, report this message.");
    }

    private byte[] read() throws LoadException {
        String place = platform.resource() + " in the jar: ";
        try (InputStream stream = resources.apply(platform.resource())) {
            if (stream == null) {
                throw failure(
                        List.of(place + "there is no such file"),
                        "Use a jar that has a library for this platform, or build one on this machine with"
                                + " scripts/demo.");
            }
            return stream.readAllBytes();
        } catch (IOException error) {
            throw failure(List.of(place + error), "The jar is damaged: download it again.");
        }
    }

    private LoadException failure(List<String> attempts, String advice) {
        return new LoadException("the native library could not be loaded (" + platform.describe() + ").\nTried "
                + String.join("\nTried ", attempts) + "\n" + advice);
    }

    private static Path unpack(Folder place, String name, byte[] library) throws IOException {
        Path folder = Files.createDirectories(Path.of(place.path()).toAbsolutePath());
        if (place.isShared()) {
            makePrivate(folder);
        }
        Path file = folder.resolve(name);
        if (holds(file, library)) {
            return file;
        }
        // A rename leaves a server that has the old file mapped undisturbed, and shows nobody half a file.
        Path partial = Files.createTempFile(folder, name, ".part");
        try {
            Files.write(partial, library);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException error) {
            // Windows locks a library that another server has just unpacked and loaded.
            if (!holds(file, library)) {
                throw error;
            }
        } finally {
            Files.deleteIfExists(partial);
        }
        return file;
    }

    /** Whoever else could write here could swap the library between the check and the load. */
    private static void makePrivate(Path folder) throws IOException {
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return;
        }
        Path own = Files.createTempFile(folder, "owner", ".part");
        try {
            if (Files.isSymbolicLink(folder)
                    || !Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                throw new IOException("it is a link, or belongs to another user");
            }
        } finally {
            Files.delete(own);
        }
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }

    private static boolean holds(Path file, byte[] library) throws IOException {
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && Files.size(file) == library.length
                && Arrays.equals(Files.readAllBytes(file), library);
    }

    private static void clearStale(Path current) {
        FileTime limit = FileTime.from(Instant.now().minus(STALE_AGE));
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(Objects.requireNonNull(current.getParent()), "*corbel_jni-*")) {
            for (Path file : files) {
                if (!file.equals(current) && Files.getLastModifiedTime(file).compareTo(limit) < 0) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException | RuntimeException inUse) {
            // The next start tries again.
        }
    }

    private static String hash(byte[] library) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(library), 0, 8);
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError("every Java has SHA-256", impossible);
        }
    }
}
