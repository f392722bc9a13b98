package dev.corbel.host;

import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * A player who is online. Two of these are equal until the player respawns or joins again. What is shown here goes to
 * this player alone; the core decides who is near enough.
 */
public interface HostPlayer extends Actor {
    int NO_STATE = -1;

    /** The permission to hear from the monitor, which operators have. */
    String ALERTS_NODE = "corbel.alerts";

    /** Of the feet. */
    Vec3 position();

    /** The game's own: 0 faces +z, and 90 faces -x. */
    float yawDeg();

    @Nullable
    Pos lookedAtBlock(int reach);

    /** The cell in front of the face that is looked at, where a block would be placed. */
    @Nullable
    Pos lookedAtCell(int reach);

    /** Takes that many of the item, plain ones without a name or contents, or none if the player has too few. */
    boolean pay(String item, int count);

    /** Gives back what {@link #pay} took. What does not fit is dropped at the player's feet. */
    void repay(String item, int count);

    /** The default state of the block in the main hand, or {@link #NO_STATE}. */
    int heldState();

    /** As for a {@link Sender}. */
    boolean hasPermission(String node, boolean isForEveryone);

    void sendChat(Text text);

    void sendActionBar(Text text);

    /** As the game's particle command. The state is {@link #NO_STATE} for a particle that takes none. */
    void showParticles(String id, int state, Vec3 at, Vec3 spread, float speed, int count, boolean far);

    /** Plays at the volume that the player has set for weather, or else for blocks. */
    void playSound(String id, boolean isWeather, Vec3 at, float volume, float pitch);

    /** The game's own packet: a negative id, and a stage from 0 to 9, or -1 to clear it. */
    void showCrack(int id, Pos pos, int stage);
}
