package dev.corbel.bridge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The system, processor and C library that a native library must have been built for. */
record Platform(String system, String processor, boolean isMusl) {
    static Platform current() {
        return of(System.getProperty("os.name", "unknown"), System.getProperty("os.arch", "unknown"), mappedFiles());
    }

    /** What this process has mapped tells its C library, where files on disk do not: a system can have both. */
    static Platform of(String osName, String osArch, String mappedFiles) {
        String name = osName.toLowerCase(Locale.ROOT);
        String system = name.startsWith("mac") || name.startsWith("darwin")
                ? "macos"
                : name.startsWith("windows") ? "windows" : name;
        String arch = osArch.toLowerCase(Locale.ROOT);
        String processor = switch (arch) {
            case "amd64", "x64", "x86-64" -> "x86_64";
            case "arm64" -> "aarch64";
            default -> arch;
        };
        return new Platform(system, processor, system.equals("linux") && mappedFiles.contains("/ld-musl-"));
    }

    private static String mappedFiles() {
        try {
            // A path need not be valid in any other encoding.
            return Files.readString(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1);
        } catch (IOException absent) {
            return Files.exists(Path.of("/etc/alpine-release")) ? "/ld-musl-" : "";
        }
    }

    String resource() {
        return "natives/" + system + "-" + processor + (isMusl ? "-musl" : "") + "/" + fileName("");
    }

    String fileName(String suffix) {
        return switch (system) {
            case "windows" -> "corbel_jni" + suffix + ".dll";
            case "macos" -> "libcorbel_jni" + suffix + ".dylib";
            default -> "libcorbel_jni" + suffix + ".so";
        };
    }

    String describe() {
        String library = system.equals("linux") ? (isMusl ? "musl" : "glibc") : "the system's own";
        return "system " + system + ", processor " + processor + ", C library " + library;
    }
}
