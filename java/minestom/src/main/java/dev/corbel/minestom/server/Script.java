package dev.corbel.minestom.server;

import dev.corbel.host.Actor;
import dev.corbel.minestom.adapter.Box;
import dev.corbel.minestom.adapter.Containers;
import dev.corbel.minestom.adapter.MinestomWorld;
import dev.corbel.minestom.adapter.Points;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Missile;
import dev.corbel.protocol.Pos;
import dev.corbel.world.Geometry;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;

/** The edits that scenes are made of. Minestom has no fire or explosions, and a scene needs no one online to build. */
record Script(MinestomWorld world) {
    private static final Actor BUILDER = new Builder(new UUID(0, 1), "Builder", false);
    /** The game's obsidian and bedrock have more. */
    private static final float BLAST_PROOF = 100;

    private static final float TNT_POWER = 4;
    private static final double ARROW_BLOCKS_PER_TICK = 3;

    private record Builder(UUID uuid, String name, boolean isCreative) implements Actor {}

    /** As a command does, so the blocks are natural. */
    void fill(Box box, Block block) {
        box.forEach(pos -> world.edit(pos, block, Cause.COMMAND, null));
    }

    /** As a survival player does, so the blocks are built. */
    void build(Box box, Block block) {
        box.forEach(pos -> world.edit(pos, block, Cause.PLACE, BUILDER));
    }

    /** As a survival player does, who picks the drops up. */
    void dig(Box box) {
        box.forEach(pos -> world.edit(pos, Block.AIR, Cause.BREAK, BUILDER));
    }

    void burn(Box box) {
        box.forEach(pos -> world.edit(pos, Block.AIR, Cause.FIRE, null));
    }

    /** Takes every block within the radius away, built or not, without drops. */
    void blast(Pos centre, int radius) {
        world.explode(centre, 0, crater(centre, radius), false);
    }

    private List<Pos> crater(Pos centre, int radius) {
        List<Pos> crater = new ArrayList<>();
        new Box(Geometry.offset(centre, -radius, -radius, -radius), Geometry.offset(centre, radius, radius, radius))
                .forEach(pos -> {
                    Block block = world.blockAt(pos);
                    if (!block.isAir()
                            && block.registry().explosionResistance() < BLAST_PROOF
                            && Geometry.isWithin(Geometry.centre(pos), Geometry.centre(centre), radius)) {
                        crater.add(pos);
                    }
                });
        return crater;
    }

    /** The game's crater in stone is about a block deep. */
    void tnt(Pos centre) {
        world.explode(centre, TNT_POWER, crater(centre, 1), true);
    }

    /** An arrow from the builder's bow, fully drawn. */
    void shoot(Pos block) {
        world.observer().struck(block, Missile.ARROW, ARROW_BLOCKS_PER_TICK, BUILDER);
    }

    /** An iron golem that stands still in each cell. */
    void golems(Box box) {
        box.forEach(pos -> {
            var golem = new LivingEntity(EntityType.IRON_GOLEM);
            golem.setInstance(world.instance(), Points.of(pos).add(0.5, 0, 0.5)).join();
        });
    }

    void stock(Pos pos, ItemStack stack) {
        world.edit(pos, Containers.stocked(world.blockAt(pos), stack), Cause.COMMAND, null);
    }
}
