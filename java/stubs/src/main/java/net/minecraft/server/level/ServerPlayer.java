package net.minecraft.server.level;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.network.chat.Component;
import net.minecraft.server.network.ServerGamePacketListenerImpl;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.phys.Vec3;

public final class ServerPlayer extends Player {
    public final ServerGamePacketListenerImpl connection = new ServerGamePacketListenerImpl();
    public final ServerPlayerGameMode gameMode = new ServerPlayerGameMode(this);
    public final List<Component> chat = new ArrayList<>();
    public final List<Component> actionBar = new ArrayList<>();

    public ServerPlayer(ServerLevel level, Vec3 position, String name) {
        super(level, position, name);
    }

    @Override
    public ServerLevel level() {
        return (ServerLevel) super.level();
    }

    public void sendSystemMessage(Component message) {
        chat.add(message);
    }

    public void sendOverlayMessage(Component message) {
        actionBar.add(message);
    }

    public CommandSourceStack createCommandSourceStack() {
        return new CommandSourceStack(level(), position(), this);
    }
}
