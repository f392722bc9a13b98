package dev.corbel.fabric.world;

import net.minecraft.network.protocol.game.ClientboundTeleportEntityPacket;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.PositionMoveRotation;
import net.minecraft.world.entity.Relative;
import net.minecraft.world.phys.Vec3;

final class Pushes {
    private Pushes() {}

    static void push(Entity entity, dev.corbel.protocol.Vec3 change) {
        Entity mover = entity instanceof ServerPlayer ? entity : entity.getControllingPassenger();
        if (!(mover instanceof ServerPlayer player)) {
            entity.push(change.x(), change.y(), change.z());
            return;
        }
        // A client moves its player and their mount itself, and the server knows that velocity only late. A motion
        // packet would overwrite it, gravity and all. A teleport by nothing, with everything relative, adds to it.
        Vec3 added = new Vec3(change.x(), change.y(), change.z());
        player.connection.send(new ClientboundTeleportEntityPacket(
                entity.getId(), new PositionMoveRotation(Vec3.ZERO, added, 0, 0), Relative.ALL, entity.onGround()));
        player.connection.resetFlyingTicks();
    }
}
