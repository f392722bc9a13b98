package dev.corbel.fabric;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.fabric.world.BlockTable;
import dev.corbel.host.BlockFacts;
import dev.corbel.host.Sections;
import dev.corbel.protocol.Cells;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.chunk.LevelChunkSection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import standin.VanillaBlocks;

class ReadingTest {
    private static final int SECTION_Y = -2;

    @TempDir
    Path folder;

    @Test
    void theTableOfAGameWithVanillasBlocksIsVanillas() {
        List<BlockFacts> table = BlockTable.read();
        assertEquals(VanillaBlocks.BY_NAME.size(), table.size());
        List<BlockFacts.State> states =
                table.stream().flatMap(block -> block.states().stream()).toList();
        assertEquals(VanillaBlocks.STATES.size(), states.size());
        assertEquals(
                new BlockFacts.State("type=top,waterlogged=false", 0.5f, 0, false, false, false, false),
                states.get(Game.id("oak_slab[type=top]")));
        assertEquals(new BlockFacts.State("level=0", 0, 15, false, true, true, true), states.get(Game.id("lava")));

        BlockFacts log = table.stream()
                .filter(block -> block.name().equals("minecraft:oak_log"))
                .findFirst()
                .orElseThrow();
        assertTrue(log.tags().contains("minecraft:logs"));
        assertEquals(
                new BlockFacts(
                        log.name(),
                        log.tags(),
                        2,
                        2,
                        0.6f,
                        "minecraft:block.wood.break",
                        BlockFacts.Piston.NORMAL,
                        true,
                        false,
                        log.states()),
                log);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 15, 16, 17, 40, 100, 255, 256, 1000})
    void aSectionReadsTheSameAsItsCellsOneByOne(int variety) {
        Game game = Game.withoutMod(folder);
        int[] states = scatter(game, variety);
        Cells cells = game.world().readSection(-1, SECTION_Y, 1);
        assertArrayEquals(states, unpack(cells));
        assertEquals(variety < 256, cells.bits() <= 8, "whether the packed words were used");
    }

    @Test
    void aModThatDisguisesBlocksForClientsDoesNotFoolTheEngine() {
        Game game = Game.withoutMod(folder);
        int[] states = scatter(game, 20);
        for (LevelChunkSection section :
                game.level.getChunkSource().getChunkNow(-1, 1).getSections()) {
            section.getStates().networkIds = _ -> 1;
        }
        assertArrayEquals(states, unpack(game.world().readSection(-1, SECTION_Y, 1)));
    }

    private static int[] scatter(Game game, int variety) {
        Random random = new Random(variety);
        int[] states = new int[Sections.CELL_COUNT];
        for (int cell = 0; cell < states.length; cell++) {
            states[cell] = 1 + 29 * random.nextInt(variety);
            game.level
                    .getChunkSource()
                    .getChunkNow(-1, 1)
                    .generate(
                            new BlockPos(cell % 16 - 16, SECTION_Y * 16 + cell / 256, 16 + cell / 16 % 16),
                            Block.stateById(states[cell]));
        }
        return states;
    }

    private static int[] unpack(Cells cells) {
        int perWord = Long.SIZE / cells.bits();
        return IntStream.range(0, Sections.CELL_COUNT)
                .map(cell -> (int) ((cells.words()[cell / perWord] >>> (cell % perWord * cells.bits()))
                        & ((1L << cells.bits()) - 1)))
                .map(entry -> cells.palette().length == 0 ? entry : cells.palette()[entry])
                .toArray();
    }
}
