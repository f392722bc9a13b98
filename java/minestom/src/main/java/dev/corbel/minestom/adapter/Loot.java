package dev.corbel.minestom.adapter;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/**
 * The game's block loot tables, for no tool. It knows what most blocks use; a rule that it does not know gives nothing,
 * and a count that varies is taken at its least.
 */
final class Loot {
    private static final JsonObject TABLES = read();

    private final SplittableRandom random = new SplittableRandom(0);

    private static JsonObject read() {
        try (Reader file = MinestomBlocks.dataFile("loot_tables/block_loot_tables.json")) {
            return JsonParser.parseReader(file).getAsJsonObject();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    List<ItemStack> roll(Block block) {
        // A torch or a sign on a wall has the table of the one that stands.
        JsonElement table = TABLES.get(
                TABLES.has(block.name()) ? block.name() : block.name().replace("wall_", ""));
        List<ItemStack> items = new ArrayList<>();
        for (JsonObject pool : table == null ? List.<JsonObject>of() : list(table.getAsJsonObject(), "pools")) {
            if (applies(pool, block)) {
                addFirst(list(pool, "entries"), block, items);
            }
        }
        return items;
    }

    private void addFirst(List<JsonObject> entries, Block block, List<ItemStack> items) {
        for (JsonObject entry : entries) {
            if (!applies(entry, block)) {
                continue;
            }
            Material item =
                    entry.has("name") ? Material.fromKey(entry.get("name").getAsString()) : null;
            int count = count(entry, block);
            if (item != null && count > 0) {
                items.add(ItemStack.of(item, count));
            }
            addFirst(list(entry, "children"), block, items);
            return;
        }
    }

    private int count(JsonObject entry, Block block) {
        int count = 1;
        for (JsonObject function : list(entry, "functions")) {
            if (function.get("function").getAsString().equals("minecraft:set_count") && applies(function, block)) {
                JsonElement given = function.get("count");
                JsonElement least =
                        given.isJsonObject() ? given.getAsJsonObject().get("min") : given;
                count = least == null ? 0 : least.getAsInt();
            }
        }
        return count;
    }

    private boolean applies(JsonObject rule, Block block) {
        return list(rule, "conditions").stream().allMatch(condition -> holds(condition, block));
    }

    private boolean holds(JsonObject condition, Block block) {
        return switch (condition.get("condition").getAsString().replace("minecraft:", "")) {
            case "survives_explosion", "location_check" -> true;
            case "inverted" -> !holds(condition.getAsJsonObject("term"), block);
            case "any_of" -> list(condition, "terms").stream().anyMatch(term -> holds(term, block));
            case "random_chance" ->
                random.nextDouble() < condition.get("chance").getAsDouble();
            case "table_bonus" ->
                random.nextDouble() < condition.getAsJsonArray("chances").get(0).getAsDouble();
            case "block_state_property" ->
                condition.getAsJsonObject("properties").entrySet().stream()
                        .allMatch(wanted -> wanted.getValue().isJsonPrimitive()
                                && wanted.getValue().getAsString().equals(block.getProperty(wanted.getKey())));
            default -> false;
        };
    }

    private static List<JsonObject> list(JsonObject owner, String name) {
        return owner.has(name)
                ? owner.getAsJsonArray(name).asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .toList()
                : List.of();
    }
}
