package dev.corbel.contract;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What Linux knows of this process and Java does not. Elsewhere, a test that asks is skipped. */
public final class OwnProcess {
    private static final Path SELF = Path.of("/proc/self");
    /** In a task's {@code stat}, counted from the field after its name. */
    private static final int FLAGS_FIELD = 6;

    private static final int PF_EXITING = 4;

    private OwnProcess() {}

    /** A thread that has been joined stays listed for a moment, marked as exiting, and is not counted. */
    public static long engineThreadCount() {
        return count("task", task -> {
            String stat = Files.readString(task.resolve("stat"));
            String flags = stat.substring(stat.lastIndexOf(") ") + 2).split(" ", -1)[FLAGS_FIELD];
            return stat.contains("(corbel-") && (Long.parseLong(flags) & PF_EXITING) == 0;
        });
    }

    public static long openFileCount(Path folder) {
        return count("fd", file -> Files.readSymbolicLink(file).startsWith(folder.toRealPath()));
    }

    private interface Check {
        boolean test(Path entry) throws IOException;
    }

    private static long count(String name, Check check) {
        assumeTrue(Files.isDirectory(SELF), "threads and files are counted through /proc");
        try (Stream<Path> entries = Files.list(SELF.resolve(name))) {
            return entries.filter(entry -> {
                        try {
                            return check.test(entry);
                        } catch (IOException justEnded) {
                            return false;
                        }
                    })
                    .count();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
