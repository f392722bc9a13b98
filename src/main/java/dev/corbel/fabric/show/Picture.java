package dev.corbel.fabric.show;

import dev.corbel.host.Display;
import dev.corbel.host.HostPlayer;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import net.minecraft.network.protocol.game.ClientboundAddEntityPacket;
import net.minecraft.network.protocol.game.ClientboundRemoveEntitiesPacket;
import net.minecraft.world.entity.EntityType;
import net.minecraft.world.phys.Vec3;

/** An entity that only clients know of. The server has nothing to tick, save, duplicate at a portal or leave behind. */
abstract class Picture implements Display {
    /** The game counts its entities up from 1, and mods that make their own count down from either end. */
    private static final int FIRST_ID = 0x6000_0000;

    private static final int ID_COUNT = 1 << 24;
    private static int madeCount;

    final int id = nextId();

    private static int nextId() {
        madeCount = (madeCount + 1) % ID_COUNT;
        return FIRST_ID + madeCount;
    }

    final void spawn(HostPlayer viewer, EntityType<?> type, Vec3 at, int data) {
        UUID uuid = new UUID(ThreadLocalRandom.current().nextLong(), id);
        FabricPlayer.send(
                viewer, new ClientboundAddEntityPacket(id, uuid, at.x, at.y, at.z, 0, 0, type, data, Vec3.ZERO, 0));
    }

    @Override
    public final void hideFrom(HostPlayer viewer) {
        FabricPlayer.send(viewer, new ClientboundRemoveEntitiesPacket(id));
    }
}
