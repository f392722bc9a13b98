package dev.corbel.contract;

import dev.corbel.protocol.Pos;
import java.util.Map;

/** Plays the game's part in what harms blocks, again by the route that the real event takes. */
public interface DamageDriver extends Driver {
    /** TNT that no player has lit goes off in that cell. The game picks the cell and the six beside it for its crater. */
    void detonate(Pos centre);

    /** The player's arrow hits that block at 3 blocks a tick. */
    void shoot(Pos block);

    /** An iron golem, 1.4 wide and 2.7 high, comes to stand in that cell. */
    void addGolem(Pos cell);

    /** Rain without thunder, at its full strength from the next tick. */
    void setRaining(boolean isRaining);

    /** The cracks that the player has been sent and that have not been cleared, with the packet's stage from 0 to 9. */
    Map<Pos, Integer> cracks();
}
