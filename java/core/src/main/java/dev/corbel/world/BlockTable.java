package dev.corbel.world;

import dev.corbel.host.BlockFacts;
import dev.corbel.protocol.Pos;
import dev.corbel.text.Phrases;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the core itself needs to know of block states, in order to apply an action safely. */
public final class BlockTable {
    private final List<BlockFacts> blocks;
    private final int[] firstStates;
    private final int[] owners;
    private final Map<String, Integer> byName = new HashMap<>();

    /**
     * The other cell of a block that fills two.
     *
     * @param bearsLoot whether that cell, and not this one, gives the block's item
     */
    public record OtherHalf(Pos pos, boolean bearsLoot) {}

    public BlockTable(List<BlockFacts> blocks) {
        this.blocks = List.copyOf(blocks);
        firstStates = new int[blocks.size()];
        owners =
                new int[blocks.stream().mapToInt(block -> block.states().size()).sum()];
        int first = 0;
        for (int index = 0; index < firstStates.length; index++) {
            BlockFacts block = this.blocks.get(index);
            firstStates[index] = first;
            first += block.states().size();
            Arrays.fill(owners, firstStates[index], first, index);
            byName.put(block.name(), index);
        }
    }

    public byte[] toJson() {
        return TableJson.write(blocks);
    }

    public BlockFacts block(int state) {
        return blocks.get(owners[state]);
    }

    public BlockFacts.State state(int state) {
        return block(state).states().get(state - firstStates[owners[state]]);
    }

    public boolean isSameBlock(int state, int other) {
        return owners[state] == owners[other];
    }

    /** Whether a block can be put here without anything being broken. */
    public boolean isFree(int state) {
        BlockFacts.State facts = state(state);
        return facts.air() || facts.liquid() || facts.replaceable();
    }

    /** Whether there is anything here to break: not air, and not a liquid. */
    public boolean isBlock(int state) {
        BlockFacts.State facts = state(state);
        return !facts.air() && !facts.liquid();
    }

    /** For messages: {@code oak planks}. */
    public String plainName(int state) {
        return Phrases.block(block(state).name());
    }

    /** As a command writes it, which unlike its id stays the same between versions. */
    public String describe(int state) {
        String properties = state(state).properties();
        return block(state).name() + (properties.isEmpty() ? "" : "[" + properties + "]");
    }

    /** The inverse of {@link #describe}. A state that the block no longer has reads as its first. */
    public OptionalInt parse(String description) {
        int bracket = description.indexOf('[');
        Integer owner = byName.get(bracket < 0 ? description : description.substring(0, bracket));
        if (owner == null) {
            return OptionalInt.empty();
        }
        String properties =
                bracket < 0 ? "" : description.substring(bracket + 1).replace("]", "");
        return OptionalInt.of(withProperties(firstStates[owner], properties));
    }

    /** The state that a block has when nothing says otherwise, if there is such a block. */
    public OptionalInt defaultState(String name) {
        Integer owner = byName.get(name);
        return owner == null
                ? OptionalInt.empty()
                : IntStream.range(
                                firstStates[owner],
                                firstStates[owner] + blocks.get(owner).states().size())
                        .filter(state -> state(state).isDefault())
                        .findFirst();
    }

    /** The property's value, or the empty string if the block has no such property. */
    public String property(int state, String name) {
        String properties = state(state).properties();
        int start = valueStart(properties, name);
        return start < 0 ? "" : properties.substring(start, valueEnd(properties, start));
    }

    /** The state with that one property changed, or the same if the block has no such state. */
    public int with(int state, String name, String value) {
        String properties = state(state).properties();
        int start = valueStart(properties, name);
        if (start < 0 || property(state, name).equals(value)) {
            return state;
        }
        return withProperties(
                state, properties.substring(0, start) + value + properties.substring(valueEnd(properties, start)));
    }

    /** For doors, tall plants, beds and extended pistons. It goes by properties, so modded ones need no list. */
    public @Nullable OtherHalf otherHalf(int state, Pos pos) {
        if (state(state).properties().isEmpty()) {
            return null;
        }
        String half = property(state, "half");
        if (half.equals("lower") || half.equals("upper")) {
            return new OtherHalf(Geometry.offset(pos, 0, half.equals("lower") ? 1 : -1, 0), half.equals("upper"));
        }
        String part = property(state, "part");
        if (part.equals("foot") || part.equals("head")) {
            return along(state, pos, part.equals("foot") ? 1 : -1, part.equals("foot"));
        }
        if (isPistonHead(state)) {
            return along(state, pos, -1, true);
        }
        return isExtendedPiston(state) ? along(state, pos, 1, false) : null;
    }

    /** The state of the other half, for the half that gives the block's item. */
    public int otherHalfState(int state) {
        if (!isExtendedPiston(state)) {
            return with(with(state, "half", "upper"), "part", "foot");
        }
        int head = with(defaultState("minecraft:piston_head").orElse(0), "facing", property(state, "facing"));
        return with(head, "type", block(state).name().contains("sticky") ? "sticky" : "normal");
    }

    /** Whether the two states, in cells that {@link #otherHalf} joins, are one block. */
    public boolean arePair(int state, int other) {
        return (isSameBlock(state, other) && state != other)
                || (isPistonHead(state) && isExtendedPiston(other))
                || (isPistonHead(other) && isExtendedPiston(state));
    }

    private boolean isPistonHead(int state) {
        return block(state).name().equals("minecraft:piston_head");
    }

    private boolean isExtendedPiston(int state) {
        return block(state).name().endsWith("piston")
                && property(state, "extended").equals("true");
    }

    private @Nullable OtherHalf along(int state, Pos pos, int step, boolean bearsLoot) {
        return switch (property(state, "facing")) {
            case "east" -> new OtherHalf(Geometry.offset(pos, step, 0, 0), bearsLoot);
            case "west" -> new OtherHalf(Geometry.offset(pos, -step, 0, 0), bearsLoot);
            case "up" -> new OtherHalf(Geometry.offset(pos, 0, step, 0), bearsLoot);
            case "down" -> new OtherHalf(Geometry.offset(pos, 0, -step, 0), bearsLoot);
            case "south" -> new OtherHalf(Geometry.offset(pos, 0, 0, step), bearsLoot);
            case "north" -> new OtherHalf(Geometry.offset(pos, 0, 0, -step), bearsLoot);
            default -> null;
        };
    }

    private int withProperties(int state, String properties) {
        List<BlockFacts.State> states = block(state).states();
        for (int index = 0; index < states.size(); index++) {
            if (states.get(index).properties().equals(properties)) {
                return firstStates[owners[state]] + index;
            }
        }
        return state;
    }

    private static int valueStart(String properties, String name) {
        for (int start = 0; start < properties.length(); start = valueEnd(properties, start) + 1) {
            if (properties.startsWith(name, start) && properties.startsWith("=", start + name.length())) {
                return start + name.length() + 1;
            }
        }
        return -1;
    }

    private static int valueEnd(String properties, int start) {
        int comma = properties.indexOf(',', start);
        return comma < 0 ? properties.length() : comma;
    }
}
