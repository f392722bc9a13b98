package dev.corbel.surroundings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.corbel.bridge.EventBuffer;
import dev.corbel.fake.FakeWorld;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ClimateTest {
    @Test
    void theLoadedChunksOfADesertAreDryAlsoForAPlayerInACaveUnderIt() {
        FakeWorld world = new FakeWorld() {
            @Override
            public String biomeAt(Pos pos) {
                return pos.y() < 10 ? "minecraft:lush_caves" : pos.z() < 0 ? "minecraft:desert" : "minecraft:plains";
            }
        };
        Level level = new Levels(new EventBuffer(), _ -> {}).open(world);
        assertEquals(
                List.of(new Pos(8, world.maxY(), -8), new Pos(24, world.maxY(), -8)),
                Climate.dryChunks(level, List.of(new Pos(3, 1, 3), new Pos(4, 1, 4))));
    }
}
