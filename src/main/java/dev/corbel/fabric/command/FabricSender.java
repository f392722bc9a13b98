package dev.corbel.fabric.command;

import dev.corbel.fabric.check.Feature;
import dev.corbel.fabric.show.Chat;
import dev.corbel.fabric.show.FabricPlayer;
import dev.corbel.fabric.show.Outbox;
import dev.corbel.fabric.world.FabricWorld;
import dev.corbel.fabric.world.Places;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.Sender;
import dev.corbel.host.Text;
import dev.corbel.protocol.Vec3;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.server.level.ServerPlayer;
import org.jspecify.annotations.Nullable;

record FabricSender(
        CommandSourceStack source, Outbox outbox, @Nullable RconReply rcon) implements Sender {
    @Override
    public boolean hasPermission(String node, boolean isForEveryone) {
        return Feature.PERMISSIONS.isOn() ? Permissions.allow(source, node, isForEveryone) : isForEveryone;
    }

    @Override
    public String worldId() {
        return FabricWorld.idOf(source.getLevel());
    }

    /** The game puts its console at the world's spawn, which is seldom where its user means. */
    @Override
    public @Nullable Vec3 position() {
        Vec3 at = Places.fromGame(source.getPosition());
        Vec3 console =
                Places.fromGame(source.getServer().createCommandSourceStack().getPosition());
        return source.getPlayer() == null && at.equals(console) ? null : at;
    }

    @Override
    public @Nullable HostPlayer player() {
        ServerPlayer player = source.getPlayer();
        return player == null ? null : new FabricPlayer(player, outbox);
    }

    /** As a message rather than a success, which a game rule can hide. */
    @Override
    public void send(Text text) {
        if (rcon == null) {
            source.sendSystemMessage(Chat.toGame(text));
        } else {
            rcon.add(text.plain());
        }
    }

    @Override
    public void answered() {
        if (rcon != null) {
            rcon.answered();
        }
    }
}
