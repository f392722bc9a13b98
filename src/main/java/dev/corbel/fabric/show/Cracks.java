package dev.corbel.fabric.show;

import dev.corbel.fabric.world.Places;
import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.Pos;
import net.minecraft.network.protocol.game.ClientboundBlockDestructionPacket;

final class Cracks {
    private Cracks() {}

    static void show(HostPlayer viewer, int id, Pos pos, int stage) {
        FabricPlayer.send(viewer, new ClientboundBlockDestructionPacket(id, Places.toGame(pos), stage));
    }
}
