package net.minecraft.network.chat;

public interface ClickEvent {
    record SuggestCommand(String command) implements ClickEvent {}
}
