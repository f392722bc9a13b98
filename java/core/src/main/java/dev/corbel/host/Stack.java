package dev.corbel.host;

/**
 * Some items that are all alike.
 *
 * @param item its id, with the namespace
 * @param components all else about it, as text that is equal for equal items, also after a restart; empty if plain
 */
public record Stack(String item, String components, int count) {
    public boolean isLike(Stack other) {
        return item.equals(other.item) && components.equals(other.components);
    }
}
