package dev.corbel.bridge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** The system, processor and C library that a native library must have been built for. */
record Platform(String system, String processor, boolean isMusl) {
    private static final Pattern GLIBC = Pattern.compile("/libc(\\.so\\.6|-2\\.\\d+\\.so)\\b");
    /** Outside Alpine, musl's loader is a link to a plain {@code libc.so}, and the map names the link's target. */
    private static final Pattern MUSL = Pattern.compile("/ld-musl-|/libc\\.so( \\(deleted\\))?$", Pattern.MULTILINE);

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
        if (!system.equals("linux")) {
            return new Platform(system, processor, false);
        }
        // Launchers for phones call themselves Linux.
        if (mappedFiles.contains("/bionic/libc.so")) {
            return new Platform("android", processor, false);
        }
        // A glibc Java on Alpine can map musl too, through the system's other libraries.
        return new Platform(
                system,
                processor,
                MUSL.matcher(mappedFiles).find() && !GLIBC.matcher(mappedFiles).find());
    }

    private static String mappedFiles() {
        try {
            // A path need not be valid in any other encoding.
            return Files.readString(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1);
        } catch (IOException absent) {
            return Files.exists(Path.of("/etc/alpine-release")) ? "/ld-musl-" : "";
        }
    }

    /** As in the table of targets. */
    String name() {
        return system + "-" + processor + (isMusl ? "-musl" : "");
    }

    String resource() {
        return "natives/" + name() + "/" + fileName("");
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
