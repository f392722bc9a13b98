package net.minecraft.network.chat;

public record Style(int rgb, ClickEvent click, HoverEvent hover) {
    public static final Style EMPTY = new Style(0xffffff, null, null);

    public Style withColor(int rgb) {
        return new Style(rgb, click, hover);
    }

    public Style withClickEvent(ClickEvent click) {
        return new Style(rgb, click, hover);
    }

    public Style withHoverEvent(HoverEvent hover) {
        return new Style(rgb, click, hover);
    }
}
