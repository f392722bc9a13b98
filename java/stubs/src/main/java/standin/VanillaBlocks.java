package standin;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import net.minecraft.resources.Identifier;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.FireBlock;
import net.minecraft.world.level.block.state.BlockState;

/** Fills the stand-in's registry from the table that the command-line program has built in. */
public final class VanillaBlocks {
    public static final Map<String, Block> BY_NAME = new HashMap<>();
    public static final List<BlockState> STATES = new ArrayList<>();

    static {
        for (JsonElement element : readTable()) {
            JsonObject facts = element.getAsJsonObject();
            String name = facts.get("name").getAsString();
            Block block = name.equals("minecraft:fire") ? new FireBlock(facts) : new Block(facts);
            BY_NAME.put(name, block);
            for (JsonElement state : facts.getAsJsonArray("states")) {
                block.states.add(new BlockState(block, STATES.size(), state.getAsJsonObject()));
                STATES.add(block.states.getLast());
            }
        }
    }

    private VanillaBlocks() {}

    public static JsonArray readTable() {
        Path table = Path.of(System.getProperty("corbel.root"), "rust/formats/data/blocks.json.gz");
        try (Reader in =
                new InputStreamReader(new GZIPInputStream(Files.newInputStream(table)), StandardCharsets.UTF_8)) {
            return JsonParser.parseReader(in).getAsJsonArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As a command writes it: {@code oak_slab[type=top]}. */
    public static BlockState parse(String text) {
        String[] parts = text.split("[\\[\\],]", 0);
        BlockState state = BY_NAME.get(Identifier.parse(parts[0]).toString()).defaultBlockState();
        for (int i = 1; i < parts.length; i++) {
            String[] pair = parts[i].split("=", 2);
            state = state.with(pair[0], pair[1]);
        }
        return state;
    }
}
