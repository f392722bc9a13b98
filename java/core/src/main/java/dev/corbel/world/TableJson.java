package dev.corbel.world;

import com.google.gson.stream.JsonWriter;
import dev.corbel.host.BlockFacts;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** Writes the block table as the engine reads it. Fields that have their default are left out. */
final class TableJson {
    private static final Pattern AROUND_SOUND = Pattern.compile("^[^:]*:(block\\.)?|\\.\\w+$");

    private TableJson() {}

    static byte[] write(List<BlockFacts> blocks) {
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.beginArray();
            for (BlockFacts block : blocks) {
                write(json, block);
            }
            json.endArray();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static void write(JsonWriter json, BlockFacts block) throws IOException {
        json.beginObject().name("name").value(block.name()).name("tags").beginArray();
        for (String tag : block.tags()) {
            json.value(tag);
        }
        json.endArray();
        json.name("hardness").value(finite(block.hardness()));
        json.name("blastResistance").value(finite(block.blastResistance()));
        json.name("friction").value(finite(block.friction()));
        json.name("sound").value(AROUND_SOUND.matcher(block.breakSound()).replaceAll(""));
        json.name("piston")
                .value(
                        switch (block.piston()) {
                            case NORMAL -> "normal";
                            case DESTROY -> "destroy";
                            case BLOCK -> "block";
                            case IGNORE -> "ignore";
                            case PUSH_ONLY -> "pushOnly";
                        });
        json.name("burnable").value(block.burnable()).name("blockEntity").value(block.blockEntity());
        json.name("states").beginArray();
        for (BlockFacts.State state : block.states()) {
            write(json, state);
        }
        json.endArray().endObject();
    }

    private static void write(JsonWriter json, BlockFacts.State state) throws IOException {
        json.beginObject();
        if (!state.properties().isEmpty()) {
            json.name("properties").value(state.properties());
        }
        if (state.volume() > 0) {
            json.name("volume").value(Math.min(state.volume(), 1));
        }
        if (state.light() > 0) {
            json.name("light").value(Math.min(state.light(), 15));
        }
        flag(json, "air", state.air());
        flag(json, "liquid", state.liquid());
        flag(json, "replaceable", state.replaceable());
        flag(json, "default", state.isDefault());
        json.endObject();
    }

    private static void flag(JsonWriter json, String name, boolean isSet) throws IOException {
        if (isSet) {
            json.name(name).value(true);
        }
    }

    /** Mods give unbreakable blocks infinite values, which JSON cannot hold. */
    private static float finite(float value) {
        return Float.isNaN(value) ? 0 : Math.clamp(value, -1e9f, 1e9f);
    }
}
