package dev.corbel.fabric.show;

import dev.corbel.host.HostPlayer;
import java.util.List;
import java.util.Set;
import net.minecraft.network.protocol.game.ClientboundTeleportEntityPacket;
import net.minecraft.world.entity.EntityTypes;
import net.minecraft.world.entity.PositionMoveRotation;
import net.minecraft.world.phys.Vec3;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A falling block, which needs nothing private from the game but cannot turn. */
public final class PlainPicture extends Picture {
    private final int state;
    private final dev.corbel.protocol.Vec3 anchor;

    public PlainPicture(int state, dev.corbel.protocol.Vec3 anchor) {
        this.state = state;
        this.anchor = anchor;
    }

    @Override
    public void showTo(HostPlayer viewer, Transform transform) {
        spawn(viewer, EntityTypes.FALLING_BLOCK, feet(transform), state);
    }

    @Override
    public void move(List<HostPlayer> viewers, Transform transform, int tickCount) {
        var packet = new ClientboundTeleportEntityPacket(
                id, new PositionMoveRotation(feet(transform), Vec3.ZERO, 0, 0), Set.of(), false);
        viewers.forEach(viewer -> FabricPlayer.send(viewer, packet));
    }

    /** A transform places the block's corner, but this entity stands half a block below its centre. */
    private Vec3 feet(Transform to) {
        Vector3f centre = new Quaternionf(to.turnX(), to.turnY(), to.turnZ(), to.turnW())
                .transform(new Vector3f(0.5f))
                .add(to.x(), to.y(), to.z());
        return new Vec3(anchor.x() + centre.x, anchor.y() + centre.y - 0.5, anchor.z() + centre.z);
    }
}
