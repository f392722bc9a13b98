package dev.corbel.fabric.check;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The finished jar's files. */
public final class ModJar {
    public static final Map<String, byte[]> FILES = read();

    private ModJar() {}

    private static Map<String, byte[]> read() {
        try (ZipFile jar = new ZipFile(System.getProperty("corbel.jar"))) {
            Map<String, byte[]> files = new TreeMap<>();
            for (ZipEntry entry :
                    jar.stream().filter(each -> !each.isDirectory()).toList()) {
                files.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonObject json(String name) {
        return JsonParser.parseString(new String(FILES.get(name), StandardCharsets.UTF_8))
                .getAsJsonObject();
    }

    /** By the class's internal name. */
    static Map<String, References> references() {
        Map<String, References> classes = new TreeMap<>();
        FILES.forEach((name, bytes) -> {
            if (name.endsWith(".class")) {
                classes.put(name.substring(0, name.length() - ".class".length()), References.of(bytes));
            }
        });
        return classes;
    }
}
