package net.minecraft.network.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

public final class MutableComponent implements Component {
    public final List<Component> siblings = new ArrayList<>();
    public Style style = Style.EMPTY;
    private final String text;

    MutableComponent(String text) {
        this.text = text;
    }

    public MutableComponent append(Component sibling) {
        siblings.add(sibling);
        return this;
    }

    public MutableComponent setStyle(Style style) {
        this.style = style;
        return this;
    }

    @Override
    public String getString() {
        return text + siblings.stream().map(Component::getString).collect(Collectors.joining());
    }
}
