package net.minecraft.resources;

import java.util.regex.Pattern;

public final class Identifier {
    private static final Pattern VALID = Pattern.compile("([a-z0-9_.-]+:)?[a-z0-9/_.-]*");

    private final String text;

    private Identifier(String text) {
        this.text = text;
    }

    public static Identifier parse(String text) {
        if (!VALID.matcher(text).matches()) {
            throw new IllegalArgumentException(text);
        }
        return new Identifier(text.contains(":") ? text : "minecraft:" + text);
    }

    @Override
    public String toString() {
        return text;
    }
}
