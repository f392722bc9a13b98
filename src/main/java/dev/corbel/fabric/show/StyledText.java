package dev.corbel.fabric.show;

import dev.corbel.host.Text;
import net.minecraft.network.chat.ClickEvent;
import net.minecraft.network.chat.Component;
import net.minecraft.network.chat.HoverEvent;
import net.minecraft.network.chat.MutableComponent;
import net.minecraft.network.chat.Style;

final class StyledText {
    private StyledText() {}

    static Component of(Text text) {
        MutableComponent line = Component.literal("");
        for (Text.Span span : text.spans()) {
            Style style = Style.EMPTY.withColor(span.rgb());
            if (span.suggestion() != null) {
                style = style.withClickEvent(new ClickEvent.SuggestCommand(span.suggestion()));
            }
            if (span.hover() != null) {
                style = style.withHoverEvent(new HoverEvent.ShowText(Component.literal(span.hover())));
            }
            line.append(Component.literal(span.text()).setStyle(style));
        }
        return line;
    }
}
