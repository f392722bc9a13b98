package dev.corbel.fabric.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class JarTest {
    private static final JsonObject MOD = ModJar.json("fabric.mod.json");

    @Test
    void theManifestNamesOnlyWhatTheJarHolds() throws IOException {
        String entry =
                MOD.getAsJsonObject("entrypoints").getAsJsonArray("main").get(0).getAsString();
        assertTrue(ModJar.FILES.containsKey(entry.replace('.', '/') + ".class"));
        assertTrue(ModJar.FILES.containsKey(MOD.getAsJsonArray("mixins").get(0).getAsString()));
        assertTrue(MOD.get("version").getAsString().matches("\\d+\\.\\d+\\.\\d+.*"));
        var icon = ImageIO.read(
                new ByteArrayInputStream(ModJar.FILES.get(MOD.get("icon").getAsString())));
        assertEquals(icon.getWidth(), icon.getHeight());
    }

    @Test
    void everyMixinIsConfiguredAndSelfChecked() {
        String folder = Feature.PACKAGE + "mixin/";
        Set<String> packed = ModJar.references().keySet().stream()
                .filter(name -> name.startsWith(folder))
                .collect(Collectors.toSet());
        assertEquals(
                packed,
                Stream.of("mixins", "server")
                        .flatMap(side -> ModJar.json("corbel.mixins.json").getAsJsonArray(side).asList().stream())
                        .map(name -> folder + name.getAsString())
                        .collect(Collectors.toSet()));
        assertEquals(
                packed,
                Arrays.stream(Feature.values())
                        .filter(Feature::isMixin)
                        .map(feature -> feature.rootClass)
                        .collect(Collectors.toSet()));
    }

    /** They are empty: the engine holds their vanilla members, since it also runs where there are no data packs. */
    @Test
    void theJarDeclaresEachBlockTagThatTheEngineReads() throws IOException {
        Path engine = Path.of(System.getProperty("corbel.root"), "rust/engine/src/materials/classes.rs");
        Set<String> read = Pattern.compile("\"corbel:(\\w+)\"")
                .matcher(Files.readString(engine))
                .results()
                .map(tag -> "data/corbel/tags/block/" + tag.group(1) + ".json")
                .collect(Collectors.toSet());
        assertEquals(
                read,
                ModJar.FILES.keySet().stream()
                        .filter(name -> name.startsWith("data/"))
                        .collect(Collectors.toSet()));
        read.forEach(file -> assertTrue(ModJar.json(file).get("values").isJsonArray(), file));
    }

    @Test
    void theTestsHereCanFindTheModOnlyInTheJar() throws IOException {
        for (String file : ModJar.FILES.keySet()) {
            if (file.matches("(dev/corbel/|natives/|corbel\\.mixins|fabric\\.mod).*")) {
                List<URL> copies = Collections.list(getClass().getClassLoader().getResources(file));
                String jar =
                        Path.of(System.getProperty("corbel.jar")).getFileName().toString();
                assertTrue(copies.size() == 1 && copies.getFirst().getPath().contains(jar + "!/"), file + copies);
            }
        }
    }

    @Test
    void theJarHoldsTheCoreAndItsLibraryButNoStandIn() {
        Set<String> files = ModJar.FILES.keySet();
        assertTrue(files.contains("dev/corbel/Corbel.class"));
        assertTrue(files.stream().anyMatch(name -> name.matches("natives/\\w+-\\w+(-musl)?/(lib)?corbel_jni\\.\\w+")));
        assertEquals(
                List.of(),
                files.stream()
                        .filter(name -> name.endsWith(".class") && !name.startsWith("dev/corbel/"))
                        .toList());
    }
}
