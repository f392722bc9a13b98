package net.minecraft.commands;

import net.minecraft.network.chat.Component;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.phys.Vec3;

public class CommandSourceStack {
    private final ServerLevel level;
    private final Vec3 position;
    private final ServerPlayer player;

    public CommandSourceStack(ServerLevel level, Vec3 position, ServerPlayer player) {
        this.level = level;
        this.position = position;
        this.player = player;
    }

    public boolean isOperator() {
        return player == null || getServer().getPlayerList().isOp(player.nameAndId());
    }

    public ServerLevel getLevel() {
        return level;
    }

    public Vec3 getPosition() {
        return position;
    }

    public ServerPlayer getPlayer() {
        return player;
    }

    public MinecraftServer getServer() {
        return level.getServer();
    }

    public void sendSystemMessage(Component message) {
        (player == null ? getServer().console : player.chat).add(message);
    }

    public void sendFailure(Component message) {
        sendSystemMessage(message);
    }
}
