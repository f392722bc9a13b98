package net.minecraft.commands;

import java.util.List;
import net.minecraft.network.chat.Component;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.phys.Vec3;

public final class CommandSourceStack {
    public String textName = "Server";
    public List<Component> output;
    private final ServerLevel level;
    private final Vec3 position;
    private final ServerPlayer player;

    public CommandSourceStack(ServerLevel level, Vec3 position, ServerPlayer player) {
        this.level = level;
        this.position = position;
        this.player = player;
        output = player == null ? getServer().console : player.chat;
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
        output.add(message);
    }

    public void sendFailure(Component message) {
        sendSystemMessage(message);
    }

    public String getTextName() {
        return textName;
    }
}
