package dev.corbel.fabric.world;

import dev.corbel.fabric.check.Feature;
import dev.corbel.host.BlockFacts;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import net.minecraft.commands.arguments.blocks.BlockStateParser;
import net.minecraft.core.BlockPos;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.world.level.EmptyBlockGetter;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.phys.shapes.VoxelShape;

/** Reads what the game knows about each block, modded ones included. */
public final class BlockTable {
    /** Most states share a few hundred shapes. */
    private final IdentityHashMap<VoxelShape, Float> volumes = new IdentityHashMap<>();

    private BlockTable() {}

    @SuppressWarnings("ReferenceEquality")
    public static List<BlockFacts> read() {
        BlockTable table = new BlockTable();
        List<BlockFacts> blocks = new ArrayList<>();
        int stateCount = Block.BLOCK_STATE_REGISTRY.size();
        for (int id = 0; id < stateCount; ) {
            Block block = Block.stateById(id).getBlock();
            List<BlockFacts.State> states = new ArrayList<>();
            for (; id < stateCount && Block.stateById(id).getBlock() == block; id++) {
                BlockState state = Block.stateById(id);
                states.add(table.describe(state, state == block.defaultBlockState()));
            }
            blocks.add(describe(block, states));
        }
        return blocks;
    }

    private static BlockFacts describe(Block block, List<BlockFacts.State> states) {
        BlockState usual = block.defaultBlockState();
        return new BlockFacts(
                BuiltInRegistries.BLOCK.getKey(block).toString(),
                usual.tags().map(tag -> tag.location().toString()).sorted().toList(),
                orElse(() -> usual.getDestroySpeed(EmptyBlockGetter.INSTANCE, BlockPos.ZERO), -1f),
                block.getExplosionResistance(),
                block.getFriction(),
                Feature.BREAK_SOUNDS.isOn() ? orElse(() -> BreakSounds.of(usual), "") : "",
                reaction(usual.getPistonPushReaction().name()),
                Feature.BURN_ODDS.isOn() ? BurnOdds.of(usual) > 0 : usual.ignitedByLava(),
                usual.hasBlockEntity(),
                states);
    }

    @SuppressWarnings("deprecation") // Nothing else tells a fluid block from a waterlogged one.
    private BlockFacts.State describe(BlockState state, boolean isDefault) {
        String text = BlockStateParser.serialize(state);
        int bracket = text.indexOf('[');
        return new BlockFacts.State(
                bracket < 0 ? "" : text.substring(bracket + 1, text.length() - 1),
                orElse(() -> volumeOf(state), 1f),
                state.getLightEmission(),
                state.isAir(),
                state.liquid(),
                state.canBeReplaced(),
                isDefault);
    }

    private float volumeOf(BlockState state) {
        return volumes.computeIfAbsent(
                state.getCollisionShape(EmptyBlockGetter.INSTANCE, BlockPos.ZERO),
                shape -> (float) shape.toAabbs().stream()
                        .mapToDouble(box ->
                                inCell(box.minX, box.maxX) * inCell(box.minY, box.maxY) * inCell(box.minZ, box.maxZ))
                        .sum());
    }

    /** A fence's shape reaches into the cell above. */
    private static double inCell(double from, double to) {
        return Math.clamp(to, 0, 1) - Math.clamp(from, 0, 1);
    }

    /** The second names are those from 26.3 on. */
    private static BlockFacts.Piston reaction(String name) {
        return switch (name) {
            case "DESTROY", "POPPED" -> BlockFacts.Piston.DESTROY;
            case "BLOCK", "IMMOVEABLE" -> BlockFacts.Piston.BLOCK;
            case "IGNORE", "IGNORE_ENTITY" -> BlockFacts.Piston.IGNORE;
            case "PUSH_ONLY", "PUSH" -> BlockFacts.Piston.PUSH_ONLY;
            default -> BlockFacts.Piston.NORMAL;
        };
    }

    /** A modded block may throw when it is asked with no world around it. */
    private static <T> T orElse(Supplier<T> fact, T fallback) {
        try {
            return fact.get();
        } catch (RuntimeException e) {
            return fallback;
        }
    }
}
