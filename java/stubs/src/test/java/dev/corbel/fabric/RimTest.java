package dev.corbel.fabric;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.corbel.fabric.world.FabricWorld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.minecraft.core.BlockPos;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes beside a chunk that is not loaded. */
class RimTest {
    private static final BlockPos RIM = new BlockPos(31, 70, 8);
    private static final BlockPos ABOVE = RIM.offset(0, 1, 0);

    private Game game;
    private FabricWorld world;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = Game.withoutMod(folder);
        world = game.world();
    }

    @AfterEach
    void noChunkWasLoaded() {
        assertEquals(List.of(), game.level.forcedLoads);
    }

    private void approach() {
        for (int z = -1; z <= 1; z++) {
            game.level.getChunkSource().load(2, z);
        }
    }

    @Test
    void aTorchLosesItsHoldOnceTheChunksAroundAreLoaded() {
        game.generate(RIM, "stone");
        game.generate(ABOVE, "torch");
        world.take(Game.pos(RIM));
        world.catchUp();
        assertEquals(Game.id("torch"), world.stateAt(Game.pos(ABOVE)));
        approach();
        world.catchUp();
        assertEquals(Map.of("minecraft:torch", 1), game.droppedItems());
    }

    @Test
    void aTorchWhoseBlockAnUndoHasPutBackStays() {
        game.generate(RIM, "stone");
        game.generate(ABOVE, "torch");
        world.take(Game.pos(RIM));
        world.restore(Game.pos(RIM), Game.id("stone"), null);
        game.level.onUpdate = pos -> fail("a neighbour of " + pos + " was told of nothing new");
        approach();
        world.catchUp();
        assertEquals(Game.id("torch"), world.stateAt(Game.pos(ABOVE)));
    }

    @Test
    void waterFlowsFencesLetGoAndLeversAreMissed() {
        BlockPos fence = RIM.offset(0, 5, 0);
        BlockPos lever = RIM.offset(0, 9, 0);
        List<BlockPos> updated = new ArrayList<>();
        game.level.onUpdate = updated::add;
        game.generate(RIM, "oak_slab[waterlogged=true]");
        game.generate(lever, "lever");
        world.take(Game.pos(RIM));
        world.place(Game.pos(fence), Game.id("oak_fence[east=true]"), null);
        world.destroy(Game.pos(lever), false);
        assertTrue(updated.isEmpty() && game.level.fluidTicks.isEmpty());
        approach();
        world.catchUp();
        assertEquals(List.of(RIM), game.level.fluidTicks);
        assertEquals(Game.id("oak_fence"), world.stateAt(Game.pos(fence)));
        assertTrue(updated.containsAll(List.of(lever, lever.offset(0, -1, 0))), updated::toString);
    }

    @Test
    void aLongBacklogIsSpreadOverTicksAndNoChunkHoldsUpAnother() {
        List<BlockPos> updated = new ArrayList<>();
        game.level.onUpdate = updated::add;
        world.place(Game.pos(new BlockPos(-16, 70, 8)), Game.id("stone"), null);
        for (int y = 0; y < 200; y++) {
            world.place(Game.pos(RIM.offset(0, y, 0)), Game.id("stone"), null);
        }
        approach();
        world.catchUp();
        assertTrue(updated.size() > 0 && updated.size() < 50, updated::toString);
        for (int tick = 0; tick < 50; tick++) {
            world.catchUp();
        }
        assertEquals(200, updated.size());
    }
}
