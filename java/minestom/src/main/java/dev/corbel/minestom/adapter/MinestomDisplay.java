package dev.corbel.minestom.adapter;

import dev.corbel.host.Display;
import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.Vec3;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.Metadata;
import net.minestom.server.entity.MetadataDef;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.network.packet.server.play.DestroyEntitiesPacket;
import net.minestom.server.network.packet.server.play.EntityMetaDataPacket;
import net.minestom.server.network.packet.server.play.SpawnEntityPacket;

record MinestomDisplay(int id, Block block, Vec3 anchor, boolean isShell) implements Display {
    private static final int DELAY = MetadataDef.Display.INTERPOLATION_DELAY.index();
    private static final int DURATION = MetadataDef.Display.TRANSFORMATION_INTERPOLATION_DURATION.index();
    private static final int TRANSLATION = MetadataDef.Display.TRANSLATION.index();
    private static final int ROTATION = MetadataDef.Display.ROTATION_LEFT.index();
    private static final int RANGE = MetadataDef.Display.VIEW_RANGE.index();
    private static final int SCALE = MetadataDef.Display.SCALE.index();
    private static final int BRIGHTNESS = MetadataDef.Display.BRIGHTNESS_OVERRIDE.index();
    private static final int FULL_LIGHT = 15 << 20 | 15 << 4;
    private static final int STATE = MetadataDef.BlockDisplay.DISPLAYED_BLOCK_STATE.index();

    @Override
    public void showTo(HostPlayer viewer, Transform transform) {
        UUID uuid = new UUID(0xc0_4be1L, id);
        send(
                viewer,
                new SpawnEntityPacket(
                        id, uuid, EntityType.BLOCK_DISPLAY, Points.of(anchor).asPos(), 0, 0, Vec.ZERO));
        send(
                viewer,
                new EntityMetaDataPacket(
                        id,
                        Map.of(
                                STATE, Metadata.BlockState(block),
                                RANGE, Metadata.Float(VIEW_RANGE),
                                TRANSLATION, translation(transform),
                                ROTATION, rotation(transform))));
        if (isShell) {
            send(
                    viewer,
                    new EntityMetaDataPacket(
                            id,
                            Map.of(
                                    SCALE,
                                    Metadata.Vector3(new Vec(SHELL_SCALE)),
                                    BRIGHTNESS,
                                    Metadata.VarInt(FULL_LIGHT))));
        }
    }

    @Override
    public void move(List<HostPlayer> viewers, Transform transform, int tickCount) {
        // A client starts to glide only when it is sent the delay.
        EntityMetaDataPacket packet = new EntityMetaDataPacket(
                id,
                Map.of(
                        DELAY, Metadata.VarInt(0),
                        DURATION, Metadata.VarInt(tickCount),
                        TRANSLATION, translation(transform),
                        ROTATION, rotation(transform)));
        viewers.forEach(viewer -> send(viewer, packet));
    }

    @Override
    public void hideFrom(HostPlayer viewer) {
        send(viewer, new DestroyEntitiesPacket(id));
    }

    private static Metadata.Entry<Point> translation(Transform transform) {
        return Metadata.Vector3(new Vec(transform.x(), transform.y(), transform.z()));
    }

    private static Metadata.Entry<float[]> rotation(Transform transform) {
        return Metadata.Quaternion(
                new float[] {transform.turnX(), transform.turnY(), transform.turnZ(), transform.turnW()});
    }

    private static void send(HostPlayer viewer, SendablePacket packet) {
        ((MinestomPlayer) viewer).player().sendPacket(packet);
    }
}
