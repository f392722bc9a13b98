package dev.corbel.bridge;

import java.nio.file.Path;

/** Loads the real library as a server in the folder named would, starts and stops an engine, and prints the outcome. */
final class LoadOnce {
    private static final int TIMEOUT_MS = 60_000;

    private LoadOnce() {}

    public static void main(String[] arguments) {
        try {
            Path library = NativeLoader.load(Path.of(arguments[0]));
            boolean hasRun = Native.close(Native.open(""), TIMEOUT_MS);
            System.out.println((hasRun ? "Ran from " : "Hung in ") + library.getParent());
        } catch (NativeLoader.LoadException failure) {
            System.out.println(failure.getMessage());
        }
    }
}
