package dev.corbel.bridge;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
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
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Unpacks this platform's library from the jar and loads it, from the first folder that allows that. */
public final class NativeLoader {
    /** Names a folder to try first. It cannot be in the config file, which the library reads. */
    static final String FOLDER_PROPERTY = "corbel.natives";

    static final String FOLDER_VARIABLE = "CORBEL_NATIVES";
    /** Another server may be just about to load a file of its own version, so only old ones are cleared. */
    private static final Duration STALE_AGE = Duration.ofDays(1);

    private static final String CHECKSUMS = "natives/SHA256SUMS";
    private static final Pattern CHECKSUM_LINE = Pattern.compile("(\\p{XDigit}{64}) [ *](\\S+)");
    private static final String DAMAGED = "The jar is damaged: download it again.";
    private static final int NAME_DIGIT_COUNT = 16;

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
        // Java gives "?" for a user without an account, as in many containers.
        String home = System.getProperty("user.home", "");
        if (new File(home).isAbsolute()) {
            folders.add(new Folder(home + "/.cache/corbel/natives", false));
        }
        return folders;
    }

    Path loadFrom(List<Folder> folders) throws LoadException {
        Map<String, String> checksums = checksums();
        byte[] library = read(platform.resource());
        if (library == null) {
            String others = checksums.keySet().stream()
                    .map(name -> name.replaceAll("^natives/|/[^/]*$", ""))
                    .collect(Collectors.joining(", "));
            throw failure(
                    List.of(platform.resource() + " in the jar: there is no such file"),
                    "Use a jar that has a library for this platform, or build one on this machine with scripts/demo."
                            + (others.isEmpty() ? "" : " This jar is for " + others + "."));
        }
        // Java reads a jar without checking it, and a damaged library can crash the process as it loads.
        String checksum = sha256(library);
        if (!checksum.equals(checksums.getOrDefault(platform.resource(), checksum))) {
            throw failure(List.of(platform.resource() + " in the jar: it does not match its checksum"), DAMAGED);
        }
        String name = platform.fileName("-" + checksum.substring(0, NAME_DIGIT_COUNT));
        List<String> attempts = new ArrayList<>();
        for (Folder folder : folders) {
            try {
                Path file = unpack(folder, name, library);
                linker.accept(file);
                return file;
            } catch (IllegalCallerException denied) {
                attempts.add(folder.path() + ": " + denied);
                String module = Objects.requireNonNullElse(
                        NativeLoader.class.getModule().getName(), "ALL-UNNAMED");
                throw failure(attempts, "Add --enable-native-access=" + module + " to the server's Java flags.");
            } catch (IOException | RuntimeException | LinkageError error) {
                attempts.add(folder.path() + ": " + error);
            }
        }
        throw failure(
                attempts,
                attempts.stream().anyMatch(attempt -> attempt.contains("`GLIBC_"))
                        ? "The library was built for a newer glibc than this system has. Use a jar from"
                                + " scripts/release, or build one on this machine with scripts/demo."
                        : "If these folders are full, read-only or mounted noexec, name another with -D"
                                + FOLDER_PROPERTY + "=FOLDER or the variable " + FOLDER_VARIABLE
                                + ". Otherwise, report this message.");
    }

    /** By resource. Only a release has them. */
    private Map<String, String> checksums() throws LoadException {
        Map<String, String> checksums = new TreeMap<>();
        byte[] list = read(CHECKSUMS);
        Matcher line = CHECKSUM_LINE.matcher(list == null ? "" : new String(list, StandardCharsets.UTF_8));
        while (line.find()) {
            checksums.put("natives/" + line.group(2), line.group(1));
        }
        return checksums;
    }

    private byte @Nullable [] read(String resource) throws LoadException {
        try (InputStream stream = resources.apply(resource)) {
            return stream == null ? null : stream.readAllBytes();
        } catch (IOException error) {
            throw failure(List.of(resource + " in the jar: " + error), DAMAGED);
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
        clearStale(folder, file);
        if (holds(file, library)) {
            return file;
        }
        // A rename leaves a server that has the old file mapped undisturbed, and shows nobody half a file.
        Path partial = Files.createTempFile(folder, name, ".part");
        try {
            Files.write(partial, library);
            share(partial);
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

    /** Lets servers that run as different users load one file. */
    private static void share(Path file) {
        try {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
        } catch (IOException | UnsupportedOperationException withoutPermissions) {
            // Its owner can load it all the same.
        }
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

    /** Marks the current file as in use, so that a server of another version leaves it, and deletes those that are not. */
    private static void clearStale(Path folder, Path current) {
        Instant now = Instant.now();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "{lib,}corbel_jni-*")) {
            for (Path file : files) {
                try {
                    if (file.equals(current)) {
                        Files.setLastModifiedTime(file, FileTime.from(now));
                    } else if (Files.getLastModifiedTime(file).toInstant().isBefore(now.minus(STALE_AGE))) {
                        Files.delete(file);
                    }
                } catch (IOException inUse) {
                    // Windows locks a loaded library, and another user's file may be out of reach.
                }
            }
        } catch (IOException | DirectoryIteratorException unreadable) {
            // The next start tries again.
        }
    }

    private static String sha256(byte[] library) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(library));
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError("every Java has SHA-256", impossible);
        }
    }
}
