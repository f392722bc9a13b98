package dev.corbel.api;

/**
 * The place of one block.
 *
 * @param dimension such as {@code minecraft:overworld}
 */
public record Cell(String dimension, int x, int y, int z) {}
