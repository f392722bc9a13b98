package dev.corbel.contract;

import dev.corbel.Corbel;
import dev.corbel.protocol.Pos;
import java.util.List;
import java.util.Map;

/**
 * Plays the game's part for the contract suite. Each method goes through the route that the real event takes on that
 * host, and never straight to the core.
 *
 * <p>The world is an overworld of air. Its blocks outlast a stop and an unload. Blocks are named as commands name
 * them, with their namespace. A survival player stands at {@link #PLAYER_POS} from each start; chunks near them may be
 * loaded unasked, but none past 8 chunks away.
 */
public interface Driver {
    Pos PLAYER_POS = new Pos(2, 65, 2);

    /** Starts the server, which keeps {@code config/} and {@code world/} in the driver's folder. */
    void start();

    /** Stops the server as the game does, with its last save. */
    void stop();

    /** The running server's core, for its probe. */
    Corbel corbel();

    void tick();

    void save();

    void loadChunk(int chunkX, int chunkZ);

    void unloadChunk(int chunkX, int chunkZ);

    int loadedChunkCount();

    /** As a command or an editor does. */
    void set(Pos pos, String state);

    /** As the player does. */
    void place(Pos pos, String state);

    /** As the player does. It may leave out the block's drops. */
    void dig(Pos pos);

    /** Fire takes the block away. */
    void burn(Pos pos);

    /** A blast takes the block away, without drops. */
    void explode(Pos pos);

    /** Someone takes that many of the items that lie about. */
    void pickUp(String item, int count);

    /** The block's name alone, without its properties. */
    String blockAt(Pos pos);

    /** Puts one stack into the container there. */
    void stock(Pos pos, String item, int count);

    /** What the container there holds, by item; empty for any other block. */
    Map<String, Integer> storedAt(Pos pos);

    /** What has been dropped since the start, by item. */
    Map<String, Integer> droppedItems();

    /** Puts items into the player's inventory. */
    void give(String item, int count);

    /** From now on neither the player nor anyone else may change that cell. */
    void claim(Pos pos);

    /** The player types {@code /corbel} and this line. It may take effect in the next tick. */
    void command(String line, boolean isOperator);

    /** What the player is offered after {@code /corbel} and this line. */
    List<String> complete(String line, boolean isOperator);

    /** The plain text of each chat line that the player has received since the start. */
    List<String> chat();

    /** Likewise for the action bar. */
    List<String> actionBar();

    /** The block displays that the player has been sent, less those that have been removed again. */
    int pictureCount();
}
