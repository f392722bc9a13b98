package dev.corbel.bridge;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class NativeLoaderTest {
    private static final Platform LINUX = new Platform("linux", "x86_64", false);
    private static final byte[] LIBRARY = "not really a library".repeat(50_000).getBytes(StandardCharsets.UTF_8);

    @TempDir
    Path root;

    private static NativeLoader loader(Consumer<Path> linker) {
        return new NativeLoader(
                LINUX, name -> name.equals(LINUX.resource()) ? new ByteArrayInputStream(LIBRARY) : null, linker);
    }

    private List<NativeLoader.Folder> folders(String... names) {
        return Stream.of(names)
                .map(name -> new NativeLoader.Folder(root + "/" + name, name.equals("tmp")))
                .toList();
    }

    private static void assertWhole(Path file) {
        try {
            assertArrayEquals(LIBRARY, Files.readAllBytes(file));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    @Test
    void everyTargetOfTheReleaseIsPickedOnItsOwnPlatform() throws IOException {
        String glibc = "7f00-7f01 r-xp 0 0:1 2 /usr/lib64/libc-2.17.so\n";
        String alpine = "7f00-7f01 r-xp 0 0:1 2 /lib/ld-musl-aarch64.so.1\n";
        List<String> picked = Stream.of(
                        Platform.of("Linux", "amd64", glibc),
                        Platform.of("Linux", "aarch64", glibc),
                        Platform.of("Linux", "amd64", alpine),
                        Platform.of("Linux", "aarch64", alpine),
                        Platform.of("Windows Server 2025", "amd64", ""),
                        Platform.of("Windows 11", "aarch64", ""),
                        Platform.of("Darwin", "x86_64", ""),
                        Platform.of("Mac OS X", "arm64", ""))
                .map(Platform::resource)
                .toList();
        List<String> built =
                Files.readAllLines(Path.of(System.getProperty("corbel.root"), "release/targets.txt")).stream()
                        .filter(line -> !line.startsWith("#"))
                        .map(line -> line.replaceAll("^(\\S+) +(\\S+).*", "natives/$1/$2"))
                        .toList();
        assertEquals(built, picked);
    }

    @Test
    void theCLibraryIsTheOneThatJavaItselfRunsOn() {
        Map.of(
                        "/usr/lib/x86_64-linux-musl/libc.so\n/opt/java/lib/libjava.so\n", "linux-x86_64-musl",
                        "/usr/lib/libc.so (deleted)\n", "linux-x86_64-musl",
                        "/lib/ld-musl-x86_64.so.1\n/lib/libgcompat.so.0\n", "linux-x86_64-musl",
                        "/usr/glibc-compat/lib/libc.so.6\n/lib/ld-musl-x86_64.so.1\n", "linux-x86_64",
                        "/home/musl/libc.so.6\n", "linux-x86_64",
                        "/apex/com.android.runtime/lib64/bionic/libc.so\n", "android-x86_64")
                .forEach((mapped, name) ->
                        assertEquals(name, Platform.of("Linux", "amd64", mapped).name(), mapped));
    }

    @Test
    void aLibraryThatDiffersFromItsChecksumIsNeverLoaded() throws Exception {
        String checksum =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(LIBRARY));
        assertWhole(released(LINUX, checksum).loadFrom(folders("sound")));
        assertMentions(released(LINUX, "0".repeat(64)), "checksum", "download it again");
        assertFalse(Files.exists(root.resolve("server")));
        assertMentions(released(new Platform("linux", "x86", false), checksum), "This jar is for linux-x86_64.");
    }

    private static NativeLoader released(Platform platform, String checksum) {
        byte[] list = (checksum + "  linux-x86_64/libcorbel_jni.so\n").getBytes(StandardCharsets.UTF_8);
        Map<String, byte[]> jar = Map.of(LINUX.resource(), LIBRARY, "natives/SHA256SUMS", list);
        return new NativeLoader(
                platform, name -> jar.containsKey(name) ? new ByteArrayInputStream(jar.get(name)) : null, _ -> {});
    }

    @Test
    void aFolderWithoutExecutePermissionIsPassedOver() throws Exception {
        for (String unusable : List.of("server", "tmp")) {
            Path loaded = loader(file -> {
                        if (file.startsWith(root.resolve(unusable))) {
                            throw new UnsatisfiedLinkError("failed to map segment from shared object");
                        }
                    })
                    .loadFrom(folders(unusable, "server", "tmp"));
            assertEquals(root.resolve(unusable.equals("tmp") ? "server" : "tmp"), loaded.getParent());
        }
    }

    @Test
    void aFolderThatCannotBeMadeIsPassedOverAndAnOddNameIsUsed() throws Exception {
        Files.createFile(root.resolve("file"));
        Path loaded =
                loader(NativeLoaderTest::assertWhole).loadFrom(folders("file/natives", "nul\0", "100% a #folder!"));
        assertEquals(root.resolve("100% a #folder!"), loaded.getParent());
    }

    @Test
    void theAdminsFolderIsTriedFirst() {
        System.setProperty(NativeLoader.FOLDER_PROPERTY, "elsewhere");
        try {
            assertEquals("elsewhere", NativeLoader.folders(root).getFirst().path());
        } finally {
            System.clearProperty(NativeLoader.FOLDER_PROPERTY);
        }
    }

    @Test
    void aDamagedFileIsReplacedAndOnlyOldFilesOfOursAreCleared() throws Exception {
        Path file = loader(_ -> {}).loadFrom(folders("server"));
        Files.write(file, new byte[LIBRARY.length]);
        Path old = Files.createFile(file.resolveSibling("libcorbel_jni-0123.so"));
        Path recent = Files.createFile(file.resolveSibling("libcorbel_jni-4567.so"));
        Path foreign = Files.createFile(file.resolveSibling("libother.so"));
        Files.setLastModifiedTime(old, FileTime.fromMillis(0));
        Files.setLastModifiedTime(foreign, FileTime.fromMillis(0));

        assertEquals(file, loader(NativeLoaderTest::assertWhole).loadFrom(folders("server")));
        try (Stream<Path> left = Files.list(file.getParent())) {
            assertEquals(Set.of(file, recent, foreign), left.collect(Collectors.toSet()));
        }
    }

    @Test
    void aFileThatIsStillInUseIsNotStale() throws Exception {
        Path file = loader(_ -> {}).loadFrom(folders("server"));
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        NativeLoader newer = new NativeLoader(LINUX, _ -> new ByteArrayInputStream(new byte[1]), _ -> {});
        Consumer<Path> justAfterTheNewerServer = own -> {
            assertDoesNotThrow(() -> newer.loadFrom(folders("server")));
            assertWhole(own);
        };
        assertEquals(file, loader(justAfterTheNewerServer).loadFrom(folders("server")));
    }

    @Test
    void serversThatStartTogetherEachLoadAWholeFile() throws Exception {
        Callable<Path> start = () -> loader(NativeLoaderTest::assertWhole).loadFrom(folders("tmp"));
        try (ExecutorService servers = Executors.newFixedThreadPool(8)) {
            Set<Path> loaded = new HashSet<>();
            for (Future<Path> server : servers.invokeAll(Collections.nCopies(8, start))) {
                loaded.add(server.get());
            }
            assertEquals(1, loaded.size());
        }
    }

    @Test
    void aSharedFolderIsMadePrivateAndALinkIsNotFollowed() throws Exception {
        assumeTrue(root.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Path link = Files.createSymbolicLink(root.resolve("tmp"), Files.createDirectory(root.resolve("theirs")));
        assertEquals(
                root.resolve("home"),
                loader(_ -> {}).loadFrom(folders("tmp", "home")).getParent());
        Files.delete(link);
        Path folder = loader(_ -> {}).loadFrom(folders("tmp")).getParent();
        assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)));
    }

    @Test
    void aFailureNamesThePlatformEachPathTheLoadersErrorAndTheRemedy() {
        NativeLoader tooOld = loader(_ -> {
            throw new UnsatisfiedLinkError("version `GLIBC_2.99' not found");
        });
        assertMentions(
                tooOld, "linux", "x86_64", "glibc", root + "/server", root + "/tmp", "GLIBC_2.99", "newer glibc");
        NativeLoader denied = loader(_ -> {
            throw new IllegalCallerException("Illegal native access");
        });
        assertMentions(denied, "Illegal native access", "--enable-native-access=ALL-UNNAMED");
        assertMentions(
                new NativeLoader(Platform.of("FreeBSD", "riscv64", ""), _ -> null, _ -> {}),
                "freebsd",
                "riscv64",
                "build one");
    }

    private void assertMentions(NativeLoader loader, String... parts) {
        String message = assertThrows(NativeLoader.LoadException.class, () -> loader.loadFrom(folders("server", "tmp")))
                .getMessage();
        Stream.of(parts).forEach(part -> assertTrue(message.contains(part), part + " is not in: " + message));
    }
}
