package dev.corbel.minestom.server;

import dev.corbel.minestom.adapter.MinestomHost;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The embedded server's command line. */
record Options(Path folder, @Nullable Path world, int port, boolean playsDemo, boolean serves, boolean isLockstep) {
    static final String USAGE = """
        Usage: corbel-server [OPTION...]
          --folder DIR   where the config and the server's own copy of the world are kept (default: run)
          --world DIR    start from this saved world, which is never written; without it, from a plain
          --demo         play the three scenes, and then stop unless --serve is given
          --serve        stay up for Minecraft clients on this machine (the default without --demo)
          --port N       the port on loopback (default: 25565 when serving); 0 takes any that is free
          --lockstep     make each tick wait for the engine, for tests\
        """;

    private static final int GAME_PORT = 25565;

    /** Throws {@link IllegalArgumentException} with the reason. */
    static Options parse(String... arguments) {
        Deque<String> rest = new ArrayDeque<>(List.of(arguments));
        Map<String, String> given = new HashMap<>();
        while (!rest.isEmpty()) {
            String option = rest.remove();
            switch (option) {
                case "--demo", "--serve", "--lockstep" -> given.put(option, "");
                case "--folder", "--world", "--port" -> {
                    if (rest.isEmpty()) {
                        throw new IllegalArgumentException(option + " needs a value.");
                    }
                    given.put(option, rest.remove());
                }
                default -> throw new IllegalArgumentException("There is no option " + option + ".");
            }
        }
        boolean serves = given.containsKey("--serve") || !given.containsKey("--demo");
        String port = given.getOrDefault("--port", serves ? Integer.toString(GAME_PORT) : "0");
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
            throw new IllegalArgumentException("--port needs a number from 0 to 65535, not " + port + ".");
        }
        Path folder =
                Path.of(given.getOrDefault("--folder", "run")).toAbsolutePath().normalize();
        String worldName = given.get("--world");
        Path world =
                worldName == null ? null : Path.of(worldName).toAbsolutePath().normalize();
        if (world != null && (folder.startsWith(world) || world.startsWith(new MinestomHost(folder).saveFolder()))) {
            throw new IllegalArgumentException("The server would save into " + world + ". Give another --folder.");
        }
        return new Options(
                folder,
                world,
                Integer.parseInt(port),
                given.containsKey("--demo"),
                serves,
                given.containsKey("--lockstep"));
    }
}
