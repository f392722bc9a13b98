package dev.corbel.fabric.world;

import dev.corbel.fabric.check.Feature;
import dev.corbel.fabric.show.FabricPlayer;
import dev.corbel.fabric.show.Outbox;
import dev.corbel.fabric.show.PlainPicture;
import dev.corbel.fabric.show.TurningPicture;
import dev.corbel.host.Actor;
import dev.corbel.host.Display;
import dev.corbel.host.Drop;
import dev.corbel.host.HostEntity;
import dev.corbel.host.HostItem;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Sections;
import dev.corbel.host.Stack;
import dev.corbel.protocol.Cells;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.util.List;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.chunk.LevelChunkSection;
import org.jspecify.annotations.Nullable;

/** One dimension, as the core sees it. */
public final class FabricWorld implements HostWorld {
    private final ServerLevel level;
    private final Outbox outbox;
    private final BlockHandling handling;
    private final Protection protection;

    public FabricWorld(ServerLevel level, Outbox outbox) {
        this.level = level;
        this.outbox = outbox;
        this.handling = new BlockHandling(level);
        this.protection = new Protection(level);
    }

    public static String idOf(ServerLevel level) {
        return level.dimension().identifier().toString();
    }

    /** Once a tick, for the neighbours that could not react to a change at the time. */
    public void catchUp() {
        handling.catchUp();
    }

    @Override
    public String id() {
        return idOf(level);
    }

    @Override
    public int minY() {
        return level.getMinY();
    }

    @Override
    public int maxY() {
        return level.getMaxY();
    }

    @Override
    public long seed() {
        return level.getSeed();
    }

    @Override
    public int stateAt(Pos pos) {
        LevelChunk chunk = Places.chunkAt(level, pos);
        return chunk == null ? UNLOADED : Block.getId(chunk.getBlockState(Places.toGame(pos)));
    }

    @Override
    public @Nullable Cells readSection(int sectionX, int sectionY, int sectionZ) {
        LevelChunk chunk = level.getChunkSource().getChunkNow(sectionX, sectionZ);
        if (chunk == null) {
            return null;
        }
        LevelChunkSection section = chunk.getSections()[sectionY - (level.getMinY() >> 4)];
        if (section.hasOnlyAir()) {
            // The chunk calls all of such a section plain air, though some of it may be cave air.
            return Sections.uniform(0);
        }
        Cells packed = Feature.PACKED_SECTIONS.isOn() ? PackedSections.read(section) : null;
        if (packed != null) {
            return packed;
        }
        int[] states = new int[Sections.CELL_COUNT];
        for (int cell = 0; cell < states.length; cell++) {
            states[cell] = Block.getId(section.getBlockState(cell & 15, cell >> 8, (cell >> 4) & 15));
        }
        return Sections.of(states);
    }

    @Override
    public boolean mayChange(Pos pos, @Nullable Actor actor) {
        return protection.allowsChange(Places.toGame(pos), actor);
    }

    @Override
    public byte @Nullable [] take(Pos pos) {
        return handling.take(Places.toGame(pos));
    }

    @Override
    public boolean place(Pos pos, int state, byte @Nullable [] data) {
        return handling.place(Places.toGame(pos), Block.stateById(state), data);
    }

    @Override
    public void drop(Pos pos, int state, byte @Nullable [] data, boolean withLoot) {
        handling.drop(Places.toGame(pos), Block.stateById(state), data, withLoot);
    }

    @Override
    public void destroy(Pos pos, boolean withLoot) {
        handling.destroy(Places.toGame(pos), withLoot);
    }

    @Override
    public void refund(Pos pos) {
        handling.refund(Places.toGame(pos));
    }

    @Override
    public byte @Nullable [] dataAt(Pos pos) {
        return handling.dataAt(Places.toGame(pos));
    }

    @Override
    public byte @Nullable [] dataWithout(Pos pos, int state, byte[] data, List<Stack> missing) {
        if (!Feature.CONTENTS.isOn() || !Feature.DROPPED_ITEMS.isOn()) {
            return null;
        }
        BlockEntity copy = handling.load(Places.toGame(pos), Block.stateById(state), data);
        return copy != null && Contents.takeOut(copy, missing, slot -> DroppedItems.describe(level, slot))
                ? handling.save(copy)
                : null;
    }

    @Override
    public byte[] dataOnceBroken(byte[] data) {
        return BlockHandling.withoutExperience(data);
    }

    @Override
    public float stacksAt(Pos pos) {
        int state = stateAt(pos);
        return state != UNLOADED && Feature.CONTENTS.isOn()
                ? Contents.stacksIn(handling.entityAt(Places.toGame(pos), Block.stateById(state)))
                : 0;
    }

    @Override
    public boolean restore(Pos pos, int state, byte @Nullable [] data) {
        return handling.restore(Places.toGame(pos), Block.stateById(state), data);
    }

    @Override
    public @Nullable List<Drop> collectDrops(Runnable step) {
        if (Feature.DROPS.isOn() && Feature.DROPPED_ITEMS.isOn()) {
            return DroppedItems.during(level, step);
        }
        step.run();
        return null;
    }

    @Override
    public List<HostItem> items(Vec3 min, Vec3 max) {
        return Feature.DROPPED_ITEMS.isOn() ? DroppedItems.within(level, min, max) : List.of();
    }

    @Override
    public List<FabricPlayer> players() {
        return level.players().stream()
                .map(player -> new FabricPlayer(player, outbox))
                .toList();
    }

    @Override
    public List<HostEntity> entities(Vec3 min, Vec3 max) {
        return Feature.ENTITIES.isOn() ? FabricEntity.within(level, protection, min, max) : List.of();
    }

    @Override
    public @Nullable Display newDisplay(int state, Vec3 anchor) {
        if (Feature.TURNING_PICTURES.isOn()) {
            return new TurningPicture(state, anchor, false);
        }
        return Feature.PLAIN_PICTURES.isOn() ? new PlainPicture(state, anchor) : null;
    }

    @Override
    public @Nullable Display newShell(int state, Vec3 anchor) {
        return Feature.TURNING_PICTURES.isOn() ? new TurningPicture(state, anchor, true) : null;
    }

    @Override
    public String biomeAt(Pos pos) {
        LevelChunk chunk = Places.chunkAt(level, pos);
        return chunk != null && Feature.BIOMES.isOn() ? Biomes.at(chunk, pos) : "";
    }

    @Override
    public boolean isThundering() {
        return level.isThundering();
    }

    @Override
    public boolean isRaining() {
        return level.isRaining();
    }
}
