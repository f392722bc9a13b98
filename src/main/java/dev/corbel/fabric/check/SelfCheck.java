package dev.corbel.fabric.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Finds all that the adapter needs and this game lacks. Left to the JVM, each would show only when first used, perhaps
 * with a block half taken.
 */
public final class SelfCheck {
    /** Whose names change from version to version. */
    public static final List<String> GAME_PACKAGES =
            List.of("net/minecraft/", "com/mojang/", "net/fabricmc/", "eu/pb4/");

    private static final class Once {
        static final SelfCheck CHECK = new SelfCheck(SelfCheck.class.getClassLoader());
    }

    private final ClassLoader game;
    private final Linker linker;
    private final Set<String> roots =
            Arrays.stream(Feature.values()).map(feature -> feature.rootClass).collect(Collectors.toSet());
    /** Filled in as features are asked for, so that single player never loads a dedicated server's classes. */
    private final Map<Feature, Set<String>> missing = new ConcurrentHashMap<>();

    public static SelfCheck ofThisGame() {
        return Once.CHECK;
    }

    public SelfCheck(ClassLoader game) {
        this.game = game;
        this.linker = new Linker(game);
    }

    public boolean isOn(Feature feature) {
        return lacksOf(feature).isEmpty();
    }

    /** A sentence for each of these features that is off, with all that it lacks. */
    public List<String> shortcomings(Set<Feature> wanted) {
        return wanted.stream()
                .sorted()
                .filter(feature -> !isOn(feature))
                .map(feature -> feature.loss + ". Missing: " + String.join("; ", lacksOf(feature)) + ".")
                .toList();
    }

    private Set<String> lacksOf(Feature feature) {
        Set<String> lacks = missing.get(feature);
        if (lacks == null) {
            lacks = new TreeSet<>();
            // Other features' classes count as seen, so the search stops at them.
            check(feature, feature.rootClass, new HashSet<>(roots), lacks);
            missing.put(feature, lacks);
        }
        return lacks;
    }

    private void check(Feature feature, String className, Set<String> seen, Set<String> lacks) {
        References references = References.of(read(className));
        for (String type : references.types()) {
            if (isGames(type) && !linker.hasType(type)) {
                lacks.add(type.replace('/', '.'));
            }
        }
        for (Symbol member : references.members()) {
            if (!isGames(member.owner()) || !linker.hasType(member.owner())) {
                continue;
            }
            if (!linker.has(member)) {
                lacks.add(member.toString());
            } else if (feature.isMixin() && member.use() == Symbol.Use.BY_NAME && !linker.isMixedInto(member.owner())) {
                lacks.add("the hook in " + member.owner().replace('/', '.'));
            }
        }
        // A mixin reaches the rest of the adapter only through the hooks, which belong to physics as a whole.
        if (feature.isMixin()) {
            return;
        }
        for (String type : references.types()) {
            if (type.startsWith(Feature.PACKAGE) && seen.add(type)) {
                check(feature, type, seen, lacks);
            }
        }
    }

    private byte[] read(String className) {
        try (InputStream in = game.getResourceAsStream(className + ".class")) {
            return Objects.requireNonNull(in, className).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean isGames(String internalName) {
        return GAME_PACKAGES.stream().anyMatch(internalName::startsWith);
    }
}
