package dev.corbel.minestom.server;

import dev.corbel.minestom.adapter.Containers;
import dev.corbel.protocol.Pos;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Point;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.Section;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.palette.Palette;
import net.minestom.server.registry.RegistryKey;
import net.minestom.server.world.DimensionType;
import net.minestom.server.world.biome.Biome;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A world that the game has saved, from 1.18 on. It is only ever read. Minestom's own loader writes beside what it
 * opens, takes unfinished chunks for finished ones, and gives up on a block that has been renamed since.
 */
final class SavedTerrain implements Terrain {
    private static final Logger LOG = LoggerFactory.getLogger(SavedTerrain.class);
    private static final Pattern REGION_NAME = Pattern.compile("r\\.(-?\\d{1,6})\\.(-?\\d{1,6})\\.mca");
    private static final Map<String, String> RENAMED =
            Map.of("minecraft:grass", "minecraft:short_grass", "minecraft:chain", "minecraft:iron_chain");
    private static final int SECTOR_BYTES = 4096;
    private static final int MAX_CHUNK_BYTES = 32 << 20;

    private final Path regions;
    private final RegistryKey<DimensionType> dimension;
    private final Set<String> unknownBlocks = ConcurrentHashMap.newKeySet();
    private final Pos middle;

    private SavedTerrain(Path regions, RegistryKey<DimensionType> dimension) throws IOException {
        this.regions = regions;
        this.dimension = dimension;
        this.middle = findMiddle();
    }

    /** Opens the overworld, or failing that the Nether or the End, in either layout of folders. */
    static SavedTerrain open(Path world) throws IOException {
        List<RegistryKey<DimensionType>> dimensions =
                List.of(DimensionType.OVERWORLD, DimensionType.THE_NETHER, DimensionType.THE_END);
        List<String> oldFolders = List.of("", "DIM-1", "DIM1");
        for (int i = 0; i < dimensions.size(); i++) {
            for (String folder :
                    List.of("dimensions/minecraft/" + dimensions.get(i).key().value(), oldFolders.get(i))) {
                Path regions = world.resolve(folder).resolve("region");
                if (Files.isDirectory(regions)) {
                    return new SavedTerrain(regions, dimensions.get(i));
                }
            }
        }
        throw new IOException(
                world + (Files.exists(world) ? " is not a saved world: it has no region folder" : " does not exist"));
    }

    @Override
    public RegistryKey<DimensionType> dimension() {
        return dimension;
    }

    @Override
    public Pos middle() {
        return middle;
    }

    @Override
    public boolean fill(Chunk chunk) {
        CompoundBinaryTag saved = readFinished(chunk.getChunkX(), chunk.getChunkZ());
        if (saved == null) {
            return false;
        }
        for (BinaryTag tag : saved.getList("sections")) {
            if (tag instanceof CompoundBinaryTag section
                    && section.getInt("Y") >= chunk.getMinSection()
                    && section.getInt("Y") < chunk.getMaxSection()) {
                Section target = chunk.getSection(section.getInt("Y"));
                load(
                        target.blockPalette(),
                        section.getCompound("block_states"),
                        entry -> state((CompoundBinaryTag) entry));
                load(target.biomePalette(), section.getCompound("biomes"), entry -> biome((StringBinaryTag) entry));
            }
        }
        for (BinaryTag tag : saved.getList("block_entities")) {
            if (tag instanceof CompoundBinaryTag entity) {
                Point at = new BlockVec(entity.getInt("x"), entity.getInt("y"), entity.getInt("z"));
                CompoundBinaryTag data =
                        entity.remove("id").remove("x").remove("y").remove("z");
                chunk.setBlock(at, Containers.withHandler(chunk.getBlock(at).withNbt(data)));
            }
        }
        return true;
    }

    private static void load(Palette palette, CompoundBinaryTag saved, ToIntFunction<BinaryTag> id) {
        int[] ids = saved.getList("palette").stream().mapToInt(id).toArray();
        if (ids.length == 1) {
            palette.fill(ids[0]);
        } else if (ids.length > 1) {
            palette.load(ids, saved.getLongArray("data"));
        }
    }

    private int state(CompoundBinaryTag entry) {
        String name = entry.getString("Name");
        Block block = Block.fromKey(RENAMED.getOrDefault(name, name));
        if (block == null) {
            if (unknownBlocks.add(name)) {
                LOG.warn("The embedded server has no block {}, and reads it as stone.", name);
            }
            return Block.STONE.stateId();
        }
        CompoundBinaryTag properties = entry.getCompound("Properties");
        for (String property : properties.keySet()) {
            if (block.getProperty(property) != null) {
                block = block.withProperty(property, properties.getString(property));
            }
        }
        return block.stateId();
    }

    private static int biome(StringBinaryTag name) {
        int id = MinecraftServer.getBiomeRegistry().getId(RegistryKey.unsafeOf(name.value()));
        return id < 0 ? MinecraftServer.getBiomeRegistry().getId(Biome.PLAINS) : id;
    }

    /** In the largest region file, the finished chunk that has most others near it. The End's void does not count. */
    private Pos findMiddle() throws IOException {
        Path largest;
        try (Stream<Path> files = Files.list(regions)) {
            largest = files.filter(file -> REGION_NAME
                            .matcher(String.valueOf(file.getFileName()))
                            .matches())
                    .max(Comparator.comparingLong(file -> file.toFile().length()))
                    .orElseThrow(() -> new IOException(regions + " holds no region file"));
        }
        Matcher name = REGION_NAME.matcher(String.valueOf(largest.getFileName()));
        List<Pos> finished = new ArrayList<>();
        for (int index = 0; name.matches() && index < 32 * 32; index++) {
            int x = Integer.parseInt(name.group(1)) * 32 + index % 32;
            int z = Integer.parseInt(name.group(2)) * 32 + index / 32;
            CompoundBinaryTag chunk = readFinished(x, z);
            if (chunk != null && chunk.getList("sections").stream().anyMatch(SavedTerrain::isMixed)) {
                finished.add(new Pos(x * 16 + 8, 0, z * 16 + 8));
            }
        }
        return finished.stream()
                .max(Comparator.comparingLong(chunk -> finished.stream()
                        .filter(other ->
                                Math.max(Math.abs(other.x() - chunk.x()), Math.abs(other.z() - chunk.z())) <= 64)
                        .count()))
                .orElseThrow(() -> new IOException(largest + " holds no finished chunk from Minecraft 1.18 or later"));
    }

    private static boolean isMixed(BinaryTag section) {
        return section instanceof CompoundBinaryTag tag
                && tag.getCompound("block_states").getList("palette").size() > 1;
    }

    private @Nullable CompoundBinaryTag readFinished(int chunkX, int chunkZ) {
        Path path = regions.resolve("r." + (chunkX >> 5) + "." + (chunkZ >> 5) + ".mca");
        if (path.toFile().length() < 2 * SECTOR_BYTES) {
            return null;
        }
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            file.seek(Integer.BYTES * ((chunkX & 31) + 32L * (chunkZ & 31)));
            long sector = Integer.toUnsignedLong(file.readInt()) >> 8;
            if (sector == 0) {
                return null;
            }
            file.seek(sector * SECTOR_BYTES);
            byte[] packed = new byte[Math.clamp(file.readInt() - 1L, 0, 255 * SECTOR_BYTES)];
            BinaryTagIO.Compression compression = switch (file.readByte()) {
                case 1 -> BinaryTagIO.Compression.GZIP;
                case 2 -> BinaryTagIO.Compression.ZLIB;
                case 3 -> BinaryTagIO.Compression.NONE;
                default -> throw new IOException("the embedded server does not read its kind of compression");
            };
            file.readFully(packed);
            CompoundBinaryTag chunk =
                    BinaryTagIO.reader(MAX_CHUNK_BYTES).read(new ByteArrayInputStream(packed), compression);
            return chunk.getString("Status").replace("minecraft:", "").equals("full") ? chunk : null;
        } catch (IOException | RuntimeException error) {
            LOG.warn("Chunk {} {} of {} is left out: {}", chunkX, chunkZ, path, error.toString());
            return null;
        }
    }
}
