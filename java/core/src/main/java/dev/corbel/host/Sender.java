package dev.corbel.host;

import dev.corbel.protocol.Vec3;
import org.jspecify.annotations.Nullable;

/** Whoever runs a command. The core keeps it until the engine has answered, which takes a tick or more. */
public interface Sender {
    /**
     * Asks for a node such as {@code corbel.command.status}.
     *
     * @param isForEveryone the answer where no permission mod has one: true for all, or false for operators only
     */
    boolean hasPermission(String node, boolean isForEveryone);

    /** The id of the dimension that the command runs in. The console's is the overworld. */
    String worldId();

    /** What relative coordinates count from, or null for the console. */
    @Nullable
    Vec3 position();

    @Nullable
    HostPlayer player();

    void send(Text text);

    /**
     * Once for each command, on the server thread, after its last answer. It is for a sender who reads all the answers
     * as one reply, as RCON does. What is sent later is news, such as a trial's report.
     */
    default void answered() {}
}
