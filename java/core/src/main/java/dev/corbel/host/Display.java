package dev.corbel.host;

import java.util.List;

/**
 * A block display that exists only as packets, so it is never ticked or saved. The entity stays at its anchor, with a
 * view range of {@link #VIEW_RANGE}, and all movement is in its transformation.
 */
public interface Display {
    /** In units of 64 blocks. */
    float VIEW_RANGE = 4;

    float SHELL_SCALE = 1.02f;

    /** The display's translation from its anchor, and its left rotation as a unit quaternion. */
    record Transform(float x, float y, float z, float turnX, float turnY, float turnZ, float turnW) {}

    void showTo(HostPlayer viewer, Transform transform);

    /** Glides there over that many ticks, starting at once, for viewers to whom it has been shown. */
    void move(List<HostPlayer> viewers, Transform transform, int tickCount);

    void hideFrom(HostPlayer viewer);
}
