package dev.corbel.fabric.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules by which Fabric Loader 0.19 reads {@code fabric.mod.json}. Quilt Loader reads the same file. */
class ManifestTest {
    private static final Gson STRICT =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();
    private static final String ID = "[a-z][a-z0-9_-]{1,63}";
    private static final String VERSION = "\\d+(\\.\\d+)*(-[0-9A-Za-z.-]*)?(\\+[0-9A-Za-z.-]+)?";
    private static final String TERM = "(\\*|(>=|<=|>|<|=|~|\\^)?" + VERSION + ")";
    private static final String CLASS = "(\\w+\\.)+\\w+";

    /** The loader warns of a key that it does not know, and takes a range that it cannot read for a plain name. */
    private static List<String> faultyKeys(JsonObject mod) {
        Stream<String> absent = Stream.of("schemaVersion", "id", "version").filter(key -> !mod.has(key));
        return Stream.concat(absent, mod.keySet().stream().filter(key -> !isValid(key, mod.get(key))))
                .toList();
    }

    private static boolean isValid(String key, JsonElement value) {
        return switch (key) {
            case "schemaVersion" -> value.toString().equals("1");
            case "id" -> isText(value, ID);
            case "version" -> isText(value, VERSION);
            case "name", "description", "license", "icon" -> isText(value, ".+");
            case "environment" -> isText(value, "\\*|client|server");
            case "authors", "mixins" -> isList(value, ".+");
            case "entrypoints" -> isMap(value, ".+", each -> isList(each, CLASS));
            case "depends", "suggests" -> isMap(value, ID, each -> isText(each, TERM + "( " + TERM + ")*"));
            default -> false;
        };
    }

    private static boolean isText(JsonElement value, String pattern) {
        return value.isJsonPrimitive()
                && value.getAsJsonPrimitive().isString()
                && value.getAsString().matches(pattern);
    }

    private static boolean isList(JsonElement value, String pattern) {
        return value.isJsonArray() && value.getAsJsonArray().asList().stream().allMatch(each -> isText(each, pattern));
    }

    private static boolean isMap(JsonElement value, String keys, Predicate<JsonElement> values) {
        return value.isJsonObject()
                && value.getAsJsonObject().entrySet().stream()
                        .allMatch(entry -> entry.getKey().matches(keys) && values.test(entry.getValue()));
    }

    private static JsonObject packed() {
        return STRICT.fromJson(
                new String(ModJar.FILES.get("fabric.mod.json"), StandardCharsets.UTF_8), JsonObject.class);
    }

    private static String read(String file) throws IOException {
        return Files.readString(Path.of(System.getProperty("corbel.root"), file));
    }

    @Test
    void theModsAndTheGameTestsAreValid() throws IOException {
        assertEquals(List.of(), faultyKeys(packed()));
        assertEquals("schemaVersion", packed().keySet().iterator().next());
        assertEquals(
                List.of(),
                faultyKeys(STRICT.fromJson(read("src/gametest/resources/fabric.mod.json"), JsonObject.class)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        id | "Corbel"
        version | "${version}"
        schemaVersion | "1"
        environment | "both"
        depends | {"minecraft": ">= 26.2"}
        entrypoints | {"main": "dev.corbel.fabric.CorbelMod"}
        requires | {}
        """)
    void aMistakeIsFound(String key, String value) {
        JsonObject mod = packed();
        mod.add(key, STRICT.fromJson(value, JsonElement.class));
        assertEquals(List.of(key), faultyKeys(mod));
    }

    /** Quilt Loader stands in for one version of Fabric Loader, which is seldom the newest. */
    @Test
    void theRangesBeginAtWhatTheBuildUsesAndAskForNoPatchOfTheLoader() throws IOException {
        JsonObject depends = packed().getAsJsonObject("depends");
        String versions = read("gradle/libs.versions.toml");
        String game = depends.get("minecraft").getAsString().replaceFirst(">=(\\S+) .*", "$1");
        String loader = depends.get("fabricloader").getAsString().replaceFirst(">=(\\d+\\.\\d+\\.)0", "$1");
        assertTrue(versions.contains("minecraft = \"" + game + "\""), game);
        assertTrue(versions.contains("fabric-loader = \"" + loader), loader);
    }
}
