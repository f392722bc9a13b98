package net.minecraft.resources;

public class ResourceKey<T> {
    private final Identifier identifier;

    public ResourceKey(String id) {
        identifier = Identifier.parse(id);
    }

    public Identifier identifier() {
        return identifier;
    }
}
