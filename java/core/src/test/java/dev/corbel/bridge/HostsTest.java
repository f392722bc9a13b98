package dev.corbel.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real library in a Java process of its own, on hosts that are set up awkwardly. */
final class HostsTest {
    private static final String ALLOWED = "--enable-native-access=ALL-UNNAMED";

    @TempDir
    Path root;

    private Path server;
    private Path temporary;
    private Path home;

    @BeforeEach
    void makeFolders() throws IOException {
        server = Files.createDirectory(root.resolve("a server, 100% #1!"));
        temporary = Files.createDirectory(root.resolve("tmp"));
        home = Files.createDirectory(root.resolve("home"));
    }

    @Test
    void withEitherFolderMountedNoexecTheLibraryLoadsFromTheOther() throws Exception {
        assertRanIn(server, mounting("noexec", temporary), ALLOWED);
        assertRanIn(temporary, mounting("noexec", server), ALLOWED);
    }

    @Test
    void withEveryFolderMountedNoexecTheMessageLeadsToOneThatWorks() throws Exception {
        List<String> host = mounting("noexec", server, temporary, home);
        String message = outputOf(start(host, ALLOWED));
        for (Path folder : List.of(server, temporary, home)) {
            assertTrue(
                    message.lines()
                            .anyMatch(line -> line.startsWith("Tried " + folder) && line.contains("UnsatisfiedLink")),
                    message);
        }
        assertTrue(message.contains(Platform.current().describe()) && message.contains("-Dcorbel.natives="), message);

        Path named = root.resolve("named");
        assertRanIn(named, host, ALLOWED, "-Dcorbel.natives=" + named);
        assertRanIn(named, joined(host, List.of("env", "CORBEL_NATIVES=" + named)), ALLOWED);
    }

    @Test
    void aFullOrReadOnlyDiskIsPassedOver() throws Exception {
        assertRanIn(home, joined(mounting("size=64k", server), mounting("ro", temporary)), ALLOWED);
    }

    @Test
    void aUserWithoutAHomeGetsNoStrayFolder() throws Exception {
        String message = outputOf(start(mounting("ro", server, temporary), ALLOWED, "-Duser.home=?"));
        assertTrue(message.contains("could not be loaded"), message);
        assertFalse(Files.exists(root.resolve("?")));
    }

    @Test
    void serversThatStartTogetherShareOneFile() throws Exception {
        List<Process> servers = List.of(start(List.of(), ALLOWED), start(List.of(), ALLOWED));
        Path folder = server.resolve(".corbel/natives");
        for (Process each : servers) {
            assertEquals("Ran from " + folder, outputOf(each));
        }
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(1, files.count());
        }
    }

    @Test
    void theNativeAccessFlagIsNeededOnlyWhereJavaDeniesAccess() throws Exception {
        assertRanIn(server, List.of());
        String message = outputOf(start(List.of(), "--illegal-native-access=deny"));
        assertTrue(message.contains("Add " + ALLOWED), message);
        assertRanIn(server, List.of(), "--illegal-native-access=deny", ALLOWED);
    }

    /** The start of a command that runs with a new file system on each folder, which no other process sees. */
    private static List<String> mounting(String options, Path... folders) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of("unshare", "--map-root-user", "--mount"));
        String mount = "mount -t tmpfs -o " + options + " tmpfs \"$0\" && exec \"$@\"";
        Stream.of(folders).forEach(folder -> command.addAll(List.of("sh", "-c", mount, folder.toString())));
        boolean isAllowed;
        try {
            isAllowed =
                    new ProcessBuilder(joined(command, List.of("true"))).start().waitFor() == 0;
        } catch (IOException absent) {
            isAllowed = false;
        }
        assumeTrue(isAllowed, "this user cannot mount a file system here");
        return command;
    }

    private void assertRanIn(Path folder, List<String> host, String... flags) throws Exception {
        String output = outputOf(start(host, flags));
        assertTrue(output.contains("Ran from " + folder), output);
    }

    private Process start(List<String> host, String... flags) throws IOException {
        List<String> command = new ArrayList<>(host);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xcheck:jni"));
        command.addAll(List.of("-Djava.io.tmpdir=" + temporary, "-Duser.home=" + home));
        command.addAll(List.of(flags));
        command.addAll(
                List.of("-cp", System.getProperty("java.class.path"), LoadOnce.class.getName(), server.toString()));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeAll(List.of(NativeLoader.FOLDER_VARIABLE, "JAVA_TOOL_OPTIONS"));
        return builder.start();
    }

    private static String outputOf(Process process) throws Exception {
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        assertEquals(0, process.waitFor(), output);
        return output;
    }

    private static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
