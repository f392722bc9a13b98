package dev.corbel.minestom.adapter;

import dev.corbel.host.BlockFacts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import net.minestom.server.coordinate.Point;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;
import org.jspecify.annotations.Nullable;

/** A plain stand-in for the game's rules on what holds a torch, a sign, a door or a plant. */
final class Attachments {
    static final List<BlockFace> FACES = List.of(BlockFace.values());

    /** By state, since every removal asks about six neighbours. */
    private static final List<Optional<BlockFace>> HOLDS = IntStream.range(0, Block.statesCount())
            .mapToObj(state -> Optional.ofNullable(heldFrom(MinestomBlocks.of(state))))
            .toList();

    private Attachments() {}

    static boolean isHeldFrom(int state, BlockFace side) {
        return HOLDS.get(state).orElse(null) == side;
    }

    /** The side on which the block needs another, or null if it needs none. */
    private static @Nullable BlockFace heldFrom(Block block) {
        BlockFacts facts = MinestomBlocks.facts(block);
        Point size = block.registry()
                .collisionShape()
                .relativeEnd()
                .sub(block.registry().collisionShape().relativeStart());
        double bulk = size.x() * size.y() * size.z();
        boolean isAttachment = bulk == 0
                || (bulk < 1 && facts.piston() == BlockFacts.Piston.DESTROY)
                || facts.name().endsWith("carpet");
        if (!isAttachment || block.isAir() || block.isLiquid()) {
            return null;
        }
        String facing = block.getProperty("facing");
        if (facing != null
                && (facts.name().contains("wall_")
                        || block.compare(Block.LADDER)
                        || "wall".equals(block.getProperty("face")))) {
            return BlockFace.valueOf(facing.toUpperCase(Locale.ROOT)).getOppositeFace();
        }
        return "true".equals(block.getProperty("hanging")) ? BlockFace.TOP : BlockFace.BOTTOM;
    }
}
