package dev.corbel.fabric.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The game's and Fabric's types and members that have been seen in public source, from {@code symbols.tsv}. */
final class SymbolList {
    static final Set<String> TYPE_KINDS = Set.of("class", "interface", "enum", "record");

    /** For a type, the descriptor is its supertypes. */
    record Row(String kind, String owner, String name, String descriptor, String evidence) {
        boolean isType() {
            return TYPE_KINDS.contains(kind);
        }

        boolean isStatic() {
            return kind.startsWith("static-");
        }
    }

    final List<Row> rows;
    private final Map<String, Row> types = new HashMap<>();

    SymbolList() {
        try (Stream<String> lines = Files.lines(Path.of(System.getProperty("corbel.root"), "java/stubs/symbols.tsv"))) {
            rows = lines.skip(1)
                    .map(line -> line.split("\t", -1))
                    .map(row -> new Row(row[0], row[1], row[2], row[3], row[4]))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        rows.stream().filter(Row::isType).forEach(row -> types.put(row.owner(), row));
    }

    Optional<Row> type(String name) {
        return Optional.ofNullable(types.get(name));
    }

    /** The type itself first. */
    Set<String> supertypes(String name) {
        Set<String> found = new LinkedHashSet<>(List.of(name));
        type(name)
                .ifPresent(row -> Arrays.stream(row.descriptor().split(",", -1))
                        .forEach(parent -> found.addAll(supertypes(parent))));
        return found;
    }

    /** The row that the JVM would link this reference to. */
    Optional<Row> find(Symbol symbol) {
        boolean byName = symbol.use() == Symbol.Use.BY_NAME;
        Set<String> owners =
                byName || symbol.name().equals("<init>") ? Set.of(symbol.owner()) : supertypes(symbol.owner());
        return rows.stream()
                .filter(row -> !row.isType() && owners.contains(row.owner()))
                .filter(row ->
                        row.name().equals(symbol.name()) && row.descriptor().equals(symbol.descriptor()))
                .filter(row -> byName || row.isStatic() == symbol.isStatic())
                .filter(_ -> byName || symbol.isField() || isInterface(symbol.owner()) == symbol.isOfInterface())
                .findFirst();
    }

    boolean isInterface(String name) {
        return type(name).filter(row -> row.kind().equals("interface")).isPresent();
    }
}
