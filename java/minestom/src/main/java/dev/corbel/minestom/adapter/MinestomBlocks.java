package dev.corbel.minestom.adapter;

import com.google.gson.Gson;
import com.google.gson.stream.JsonReader;
import dev.corbel.host.BlockFacts;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import net.kyori.adventure.key.Key;
import net.minestom.server.collision.BoundingBox;
import net.minestom.server.collision.ShapeImpl;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockSoundType;
import net.minestom.server.registry.RegistryData;
import net.minestom.server.registry.RegistryTag;

/** The block table, from Minestom's registry and from the game data that it ships. */
final class MinestomBlocks {
    static final List<BlockFacts> ALL = read();

    /** What the data file has and the registry leaves out. */
    private record Extra(BlockFacts.Piston pushReaction, boolean flammable) {}

    private MinestomBlocks() {}

    static Block of(int state) {
        return Objects.requireNonNull(Block.fromStateId(state));
    }

    static BlockFacts facts(Block block) {
        return ALL.get(block.id());
    }

    static Reader dataFile(String name) throws IOException {
        return new InputStreamReader(
                Objects.requireNonNull(RegistryData.loadRegistryFile(name)), StandardCharsets.UTF_8);
    }

    private static List<BlockFacts> read() {
        Map<String, Extra> extras = new HashMap<>();
        try (JsonReader json = new JsonReader(dataFile("block.json"))) {
            Gson gson = new Gson();
            json.beginObject();
            while (json.hasNext()) {
                extras.put(json.nextName(), gson.fromJson(json, Extra.class));
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        Map<Key, Set<String>> tags = new HashMap<>();
        for (RegistryTag<Block> tag : Block.staticRegistry().tags()) {
            String name = Objects.requireNonNull(tag.key()).key().asString();
            tag.forEach(member ->
                    tags.computeIfAbsent(member.key(), _ -> new TreeSet<>()).add(name));
        }
        Map<List<BoundingBox>, Float> volumes = new HashMap<>();
        return Block.values().stream()
                .sorted(Comparator.comparingInt(Block::id))
                .map(block -> describe(
                        block,
                        List.copyOf(tags.getOrDefault(block.key(), Set.of())),
                        Objects.requireNonNull(extras.get(block.name())),
                        volumes))
                .toList();
    }

    private static BlockFacts describe(
            Block block, List<String> tags, Extra extra, Map<List<BoundingBox>, Float> volumes) {
        RegistryData.BlockEntry entry = block.registry();
        BlockSoundType sounds = Objects.requireNonNull(entry.getBlockSoundType());
        List<BlockFacts.State> states = block.possibleStates().stream()
                .sorted(Comparator.comparingInt(Block::stateId))
                .map(state -> new BlockFacts.State(
                        state.state()
                                .substring(state.name().length())
                                .replace("[", "")
                                .replace("]", ""),
                        volumes.computeIfAbsent(
                                ((ShapeImpl) state.registry().collisionShape()).boundingBoxes(),
                                MinestomBlocks::volume),
                        state.registry().lightEmission(),
                        state.isAir(),
                        state.isLiquid(),
                        state.registry().isReplaceable(),
                        state.stateId() == block.stateId()))
                .toList();
        return new BlockFacts(
                block.name(),
                tags,
                entry.hardness(),
                entry.explosionResistance(),
                entry.friction(),
                sounds.breakSound().name(),
                extra.pushReaction(),
                extra.flammable(),
                entry.isBlockEntity(),
                states);
    }

    /** The game's boxes do not overlap, but a fence's reach above its cell. */
    private static float volume(List<BoundingBox> boxes) {
        return (float) boxes.stream()
                .mapToDouble(box -> within(box.minX(), box.maxX())
                        * within(box.minY(), box.maxY())
                        * within(box.minZ(), box.maxZ()))
                .sum();
    }

    private static double within(double from, double to) {
        return Math.clamp(to, 0, 1) - Math.clamp(from, 0, 1);
    }
}
