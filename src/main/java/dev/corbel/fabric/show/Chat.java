package dev.corbel.fabric.show;

import dev.corbel.fabric.check.Feature;
import dev.corbel.host.Text;
import net.minecraft.network.chat.Component;

public final class Chat {
    private Chat() {}

    public static Component toGame(Text text) {
        return Feature.STYLED_TEXT.isOn() ? StyledText.of(text) : Component.literal(text.plain());
    }
}
