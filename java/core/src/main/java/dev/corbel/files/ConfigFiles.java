package dev.corbel.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The admin's config file, which is written only if there is none, and its schema, which follows this version. */
public final class ConfigFiles {
    private static final Logger LOG = LoggerFactory.getLogger("Corbel");
    private static final int MAX_BYTES = 1 << 20;

    private final Path config;
    private final Path schema;
    private final String defaultConfig;
    private final String currentSchema;

    public ConfigFiles(Path folder, String defaultConfig, String currentSchema) {
        this.config = folder.resolve("corbel.json");
        this.schema = folder.resolve("corbel.schema.json");
        this.defaultConfig = defaultConfig;
        this.currentSchema = currentSchema;
    }

    public Path path() {
        return config;
    }

    /** The bytes as they are on disk. The engine reads them, whatever their encoding. */
    public byte[] read() throws IOException {
        refreshSchema();
        if (Files.notExists(config, LinkOption.NOFOLLOW_LINKS)) {
            try {
                AtomicFiles.create(config, defaultConfig);
            } catch (IOException error) {
                LOG.warn(
                        "The default settings are in force, but could not be written to {}: {}",
                        config,
                        error.toString());
            }
            return defaultConfig.getBytes(StandardCharsets.UTF_8);
        }
        if (!Files.isRegularFile(config)) {
            throw new IOException("it is not a file");
        }
        try (InputStream file = Files.newInputStream(config)) {
            byte[] bytes = file.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is larger than " + (MAX_BYTES >> 20) + " MB");
            }
            return bytes;
        }
    }

    private void refreshSchema() {
        try {
            byte[] wanted = currentSchema.getBytes(StandardCharsets.UTF_8);
            if (!Files.isRegularFile(schema)
                    || Files.size(schema) != wanted.length
                    || !Arrays.equals(Files.readAllBytes(schema), wanted)) {
                AtomicFiles.replace(schema, currentSchema);
            }
        } catch (IOException error) {
            LOG.warn("{} could not be written, which only editors will notice: {}", schema, error.toString());
        }
    }
}
