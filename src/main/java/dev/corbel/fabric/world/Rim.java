package dev.corbel.fabric.world;

import dev.corbel.fabric.Causes;
import dev.corbel.protocol.Cause;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;

/** Changes whose neighbours could not react without loading a chunk. They do so once the chunks around are loaded. */
final class Rim {
    private static final int MAX_WAITING_COUNT = 1 << 16;
    private static final int CHUNKS_PER_TICK = 8;
    private static final int CELLS_PER_TICK = 16;

    private final ServerLevel level;
    private final SequencedMap<Chunk, SequencedMap<BlockPos, Change>> waiting = new LinkedHashMap<>();
    private int waitingCount;

    private record Chunk(int x, int z) {}

    private record Change(BlockState before, BlockState after) {}

    Rim(ServerLevel level) {
        this.level = level;
    }

    /** Past the limit, the chunk at the head of the queue is given up. */
    void add(BlockPos pos, BlockState before, BlockState after) {
        if (waitingCount == MAX_WAITING_COUNT) {
            waitingCount -= waiting.pollFirstEntry().getValue().size();
        }
        Map<BlockPos, Change> cells =
                waiting.computeIfAbsent(new Chunk(pos.getX() >> 4, pos.getZ() >> 4), _ -> new LinkedHashMap<>());
        Change earlier = cells.get(pos);
        cells.put(pos, new Change(earlier == null ? before : earlier.before(), after));
        waitingCount += earlier == null ? 1 : 0;
    }

    void tick() {
        int budget = CELLS_PER_TICK;
        for (int left = Math.min(CHUNKS_PER_TICK, waiting.size()); left > 0 && budget > 0; left--) {
            Chunk chunk = waiting.firstEntry().getKey();
            SequencedMap<BlockPos, Change> cells = waiting.firstEntry().getValue();
            while (budget > 0
                    && !cells.isEmpty()
                    && Places.mayReactAround(level, cells.firstEntry().getKey())) {
                Map.Entry<BlockPos, Change> cell = cells.pollFirstEntry();
                waitingCount--;
                budget--;
                if (cells.isEmpty()) {
                    waiting.remove(chunk);
                }
                Causes.during(Cause.OTHER, () -> react(cell.getKey(), cell.getValue()));
            }
            if (budget > 0 && !cells.isEmpty()) {
                waiting.putLast(chunk, cells);
            }
        }
    }

    /** What the game does after a write, in its order. Whoever has changed the cell since has seen to that already. */
    private boolean react(BlockPos pos, Change change) {
        BlockState state = level.getBlockState(pos);
        if (!state.equals(change.after())) {
            return false;
        }
        if (!change.before().getBlock().equals(state.getBlock())) {
            change.before().affectNeighborsAfterRemoval(level, pos, false);
        }
        state.onPlace(level, pos, change.before(), false);
        level.updateNeighborsAt(pos, change.before().getBlock());
        level.getBlockState(pos).updateNeighbourShapes(level, pos, BlockHandling.TELL_CLIENTS);
        BlockState unshaped = level.getBlockState(pos);
        BlockState shaped = Block.updateFromNeighbourShapes(unshaped, level, pos);
        Block.updateOrDestroy(unshaped, shaped, level, pos, BlockHandling.TELL_NEIGHBOURS | BlockHandling.TELL_CLIENTS);
        return true;
    }
}
