package dev.corbel.minestom.adapter;

import dev.corbel.host.Display;
import dev.corbel.host.Text;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.Geometry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.UUID;
import net.kyori.adventure.key.Key;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.DynamicChunk;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.instance.palette.Palette;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerConnection;
import net.minestom.server.world.DimensionType;

/** Has Java load and link what the adapter needs in a collapse, which would otherwise stall the first one's ticks. */
public final class WarmUp {
    private static final Vec3 ORIGIN = new Vec3(0, 0, 0);

    private static final class Nobody extends PlayerConnection {
        @Override
        public void sendPacket(SendablePacket packet) {}

        @Override
        public SocketAddress getRemoteAddress() {
            return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        }
    }

    private WarmUp() {}

    /** Once for the process. Nothing of it reaches a world or a client. */
    public static void run() {
        int stone = Block.STONE.stateId();
        MinestomPlayer player = new MinestomPlayer(new Player(new Nobody(), new GameProfile(new UUID(0, 0), "Nobody")));
        player.showParticles("minecraft:block", stone, ORIGIN, ORIGIN, 0, 1, false);
        player.playSound("minecraft:block.stone.break", false, ORIGIN, 1, 1);
        player.showCrack(-1, Geometry.cell(ORIGIN), 0);
        player.sendActionBar(new Text(List.of(new Text.Span("", 0, "/", ""))));

        Display display = new MinestomDisplay(Entity.generateId(), Block.STONE, ORIGIN, false);
        Display.Transform still = new Display.Transform(0, 0, 0, 0, 0, 0, 1);
        display.showTo(player, still);
        display.move(List.of(player), still, 1);
        display.hideFrom(player);

        Palette palette = Palette.blocks();
        palette.set(0, 0, 0, stone);
        var _ = Palettes.toCells(palette);
        var _ = Attachments.isHeldFrom(stone, BlockFace.TOP);
        var _ = Containers.withData(
                Block.CHEST, Containers.dataOf(Containers.stocked(Block.CHEST, ItemStack.of(Material.STONE))));
        replaceABlockEntity();
        for (ItemStack stack : new Loot().roll(Block.STONE)) {
            var _ = new MinestomItem(new ItemEntity(stack)).stack();
        }
    }

    private static void replaceABlockEntity() {
        Chunk chunk = new DynamicChunk(new InstanceContainer(new UUID(0, 0), DimensionType.OVERWORLD), 0, 0);
        chunk.lockWriteLock();
        try {
            chunk.setBlock(0, 0, 0, Block.CHEST.withHandler(() -> Key.key("corbel:warm_up")));
            chunk.setBlock(0, 0, 0, Block.AIR);
        } finally {
            chunk.unlockWriteLock();
        }
    }
}
