package dev.corbel.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What has been released must go on working, so this list only ever grows. */
final class SurfaceTest {
    private static final Path SOURCES =
            Path.of(System.getProperty("corbel.root"), "java/core/src/main/java/dev/corbel/api");

    private static final String RELEASED = """
        Cell(String,int,int,int)
        String Cell.dimension()
        int Cell.x()
        int Cell.y()
        int Cell.z()
        Cell Change.cell()
        boolean Change.isLanding()
        Optional<UUID> Change.player()
        int Incident.id()
        Cell Incident.firstCell()
        int Incident.blockCount()
        Optional<String> Incident.playerName()
        boolean Incident.isTrial()
        Material(double,double,double,double)
        double Material.densityTPerM3()
        double Material.tensionMpa()
        double Material.compressionMpa()
        double Material.modulusGpa()
        static void Physics.onStart(Consumer<Physics>)
        CompletableFuture<Optional<Stress>> Physics.stress(Cell)
        CompletableFuture<List<Cell>> Physics.predictBreak(Cell)
        void Physics.setLoad(Cell,double,double,double)
        void Physics.registerMaterial(String,Material)
        void Physics.onIncident(Consumer<Incident>)
        void Physics.addVeto(Predicate<Change>)
        double Stress.ratio()
        String Stress.mode()
        """;

    @Test
    void theApiIsExactlyWhatWasReleasedAndNamesNoInternalType() throws Exception {
        List<Executable> members = new ArrayList<>();
        try (Stream<Path> files = Files.list(SOURCES)) {
            for (Path file :
                    files.filter(each -> !each.endsWith("package-info.java")).toList()) {
                Class<?> type = Class.forName(
                        "dev.corbel.api." + file.getFileName().toString().replace(".java", ""));
                members.addAll(List.of(type.getConstructors()));
                members.addAll(List.of(type.getDeclaredMethods()));
                assertEquals(0, type.getFields().length + type.getClasses().length, type.getName());
            }
        }
        assertEquals(
                RELEASED.lines().sorted().toList(),
                members.stream()
                        .filter(member -> Modifier.isPublic(member.getModifiers()))
                        .filter(member ->
                                !Set.of("equals", "hashCode", "toString").contains(member.getName()))
                        .map(member -> member.toGenericString()
                                .replaceAll("public |abstract |\\bjava\\.[a-z.]+|dev\\.corbel\\.api\\.", ""))
                        .sorted()
                        .toList());
    }
}
