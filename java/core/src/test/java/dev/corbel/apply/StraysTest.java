package dev.corbel.apply;

import static dev.corbel.apply.Site.CHEST;
import static dev.corbel.apply.Site.GOLD;
import static dev.corbel.apply.Site.STONE;
import static dev.corbel.apply.Site.WEST;
import static dev.corbel.fake.FakeBlocks.TABLE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.corbel.bridge.Deadline;
import dev.corbel.fake.FakeWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What has to drop where nothing is loaded waits for its chunk, and drops once. */
final class StraysTest {
    @TempDir
    Path folder;

    private final FakeWorld world = new FakeWorld();
    private final Site site = new Site(world);

    private void strand(int count) {
        IntStream.range(0, count).forEach(_ -> site.strays.add(site.level, WEST, "minecraft:stone", null, true));
    }

    @Test
    void whatIsReleasedWhereNothingIsLoadedWaitsThroughARestartAndDropsOnce() {
        world.isWestLoaded = true;
        site.lift(WEST, CHEST, GOLD);
        world.isWestLoaded = false;
        site.release(WEST, false);
        site.strays.drop(site.levels, TABLE, Deadline.NEVER);
        assertEquals(List.of(), world.drops);
        Path file = folder.resolve("strays.json");
        site.strays.save(file);
        assertEquals(0, site.strays.count());

        world.isWestLoaded = true;
        for (int start = 0; start < 2; start++) {
            Strays restarted = new Strays();
            restarted.load(file);
            restarted.drop(site.levels, TABLE, Deadline.NEVER);
            restarted.save(file);
        }
        assertEquals(List.of("gold"), world.drops);
        assertFalse(Files.exists(file));
    }

    @Test
    void aBlockThatIsGivenBackWhereNothingIsLoadedWaitsToo() {
        world.isWestLoaded = true;
        site.lift(WEST, STONE, null);
        world.isWestLoaded = false;
        site.applier.giveBack(site.level);
        world.isWestLoaded = true;
        site.strays.drop(site.levels, TABLE, Deadline.NEVER);
        assertEquals(List.of("stone"), world.drops);
    }

    @Test
    void aTickDropsOnlyAFewAndOneIfTimeIsUp() {
        strand(100);
        world.isWestLoaded = true;
        site.strays.drop(site.levels, TABLE, () -> true);
        assertEquals(1, world.drops.size());
        site.strays.drop(site.levels, TABLE, Deadline.NEVER);
        assertEquals(List.of(65, 35), List.of(world.drops.size(), site.strays.count()));
    }

    @Test
    void noMoreThanTheLimitWait() {
        strand(Strays.MAX_COUNT + 2);
        assertEquals(Strays.MAX_COUNT, site.strays.count());
    }

    @Test
    void aFileThatIsDamagedOrNewerIsNeitherUsedNorOverwritten() throws IOException {
        Path file = folder.resolve("strays.json");
        strand(1);
        for (String text : List.of("", "{\"version\": 1", "{\"version\": 1}", "{\"version\": 2, \"blocks\": []}")) {
            Files.writeString(file, text);
            site.strays.load(file);
            site.strays.save(file);
            assertEquals(List.of(text, 1), List.of(Files.readString(file), site.strays.count()));
        }
    }
}
