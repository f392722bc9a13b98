package dev.corbel.minestom.adapter;

import dev.corbel.Corbel;
import dev.corbel.host.Actor;
import dev.corbel.host.Display;
import dev.corbel.host.Drop;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Stack;
import dev.corbel.host.WorldObserver;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Cells;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.Geometry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import net.minestom.server.ServerFlag;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.EntityTracker;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockEntityType;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.server.play.BlockChangePacket;
import net.minestom.server.network.packet.server.play.BlockEntityDataPacket;
import net.minestom.server.utils.Direction;
import org.jspecify.annotations.Nullable;

/** One Minestom instance as a dimension. Minestom is a bare server, so drops, attachments and claims are added here. */
public final class MinestomWorld implements HostWorld {
    private final InstanceContainer instance;
    private final WorldObserver observer;
    private final Loot loot = new Loot();
    private final List<Box> claims = new ArrayList<>();
    private final AtomicLong changeCount = new AtomicLong();
    private Cause cause = Cause.OTHER;
    private @Nullable Actor actor;
    private @Nullable ObservedChunk lastChunk;
    private @Nullable List<Drop> collected;

    /** The instance must have no chunks yet. */
    public MinestomWorld(InstanceContainer instance, Corbel corbel) {
        this.instance = instance;
        instance.setChunkSupplier((_, chunkX, chunkZ) -> new ObservedChunk(this, chunkX, chunkZ));
        this.observer = corbel.open(this);
    }

    public InstanceContainer instance() {
        return instance;
    }

    public long changeCount() {
        return changeCount.get();
    }

    public void claim(Box box) {
        claims.add(box);
    }

    /** With its data. Air where nothing is loaded. */
    public Block blockAt(Pos pos) {
        ObservedChunk chunk = chunkAt(pos);
        if (chunk == null || pos.y() < minY() || pos.y() > maxY()) {
            return Block.AIR;
        }
        chunk.lockReadLock();
        try {
            return chunk.getBlock(pos.x(), pos.y(), pos.z());
        } finally {
            chunk.unlockReadLock();
        }
    }

    /** A scripted change: a command's, a fire's, a blast's or an unseen player's. */
    public void edit(Pos pos, Block block, Cause scriptedCause, @Nullable Actor scriptedActor) {
        cause = scriptedCause;
        actor = scriptedActor;
        try {
            write(pos, block);
        } finally {
            cause = Cause.OTHER;
            actor = null;
        }
        // A command may put a torch before its wall, or clear both.
        if (block.isAir() && scriptedCause != Cause.COMMAND) {
            dropAttachments(pos);
        }
    }

    /** An explosion whose crater would be those cells. With no power, the blast model has no part in it. */
    public void explode(Pos centre, float power, List<Pos> crater, boolean withDrops) {
        observer.explode(centre, power, null, crater, cells -> {
            for (Pos pos : cells) {
                Block block = blockAt(pos);
                edit(pos, Block.AIR, Cause.EXPLOSION, null);
                if (withDrops && !block.isAir()) {
                    spill(pos, block, loot.roll(block));
                }
            }
        });
    }

    /** Breaks what hung on, or stood on, a block that has gone. */
    public void dropAttachments(Pos gone) {
        for (BlockFace face : Attachments.FACES) {
            Direction step = face.toDirection();
            Pos pos = Geometry.offset(gone, step.normalX(), step.normalY(), step.normalZ());
            int state = pos.y() < minY() || pos.y() > maxY() ? UNLOADED : stateAt(pos);
            if (state > 0 && Attachments.isHeldFrom(state, face.getOppositeFace())) {
                destroy(pos, true);
            }
        }
    }

    public WorldObserver observer() {
        return observer;
    }

    void report(Pos pos, int before, int after) {
        report(pos, before, after, cause, actor);
    }

    void report(Pos pos, int before, int after, Cause why, @Nullable Actor who) {
        changeCount.incrementAndGet();
        observer.blockChanged(pos.x(), pos.y(), pos.z(), before, after, why, who);
    }

    @Override
    public String id() {
        return instance.getDimensionName();
    }

    @Override
    public int minY() {
        return instance.getCachedDimensionType().minY();
    }

    @Override
    public int maxY() {
        return instance.getCachedDimensionType().maxY() - 1;
    }

    @Override
    public long seed() {
        return 0;
    }

    @Override
    public int stateAt(Pos pos) {
        ObservedChunk chunk = chunkAt(pos);
        // No lock: a chunk that is observed changes only on the server thread, or on one that it is waiting for.
        return chunk == null
                ? UNLOADED
                : chunk.getSectionAt(pos.y()).blockPalette().get(pos.x() & 15, pos.y() & 15, pos.z() & 15);
    }

    @Override
    public @Nullable Cells readSection(int sectionX, int sectionY, int sectionZ) {
        ObservedChunk chunk = chunkAt(new Pos(sectionX << 4, 0, sectionZ << 4));
        if (chunk == null) {
            return null;
        }
        chunk.lockReadLock();
        try {
            return Palettes.toCells(chunk.getSection(sectionY).blockPalette());
        } finally {
            chunk.unlockReadLock();
        }
    }

    @Override
    public boolean mayChange(Pos pos, @Nullable Actor who) {
        for (Box claim : claims) {
            if (claim.contains(pos)) {
                return false;
            }
        }
        return instance.getWorldBorder().inBounds(Points.of(pos));
    }

    @Override
    public byte @Nullable [] take(Pos pos) {
        return Containers.dataOf(clear(pos));
    }

    @Override
    public boolean place(Pos pos, int state, byte @Nullable [] data) {
        write(pos, Containers.withData(MinestomBlocks.of(state), data));
        return true;
    }

    @Override
    public void drop(Pos pos, int state, byte @Nullable [] data, boolean withLoot) {
        Block block = Containers.withData(MinestomBlocks.of(state), data);
        spill(pos, block, withLoot ? loot.roll(block) : List.of());
    }

    @Override
    public void destroy(Pos pos, boolean withLoot) {
        Block block = clear(pos);
        spill(pos, block, withLoot ? loot.roll(block) : List.of());
    }

    @Override
    public void refund(Pos pos) {
        Block block = clear(pos);
        Material item = block.registry().material();
        int count = "double".equals(block.getProperty("type")) ? 2 : 1;
        spill(pos, block, item == null ? List.of() : List.of(ItemStack.of(item, count)));
    }

    @Override
    public byte @Nullable [] dataAt(Pos pos) {
        return Containers.dataOf(blockAt(pos));
    }

    @Override
    public byte @Nullable [] dataWithout(Pos pos, int state, byte[] data, List<Stack> missing) {
        Block rest = Containers.without(Containers.withData(MinestomBlocks.of(state), data), missing);
        return rest == null ? null : Containers.dataOf(rest);
    }

    /** No block here reacts to a placement. */
    @Override
    public boolean restore(Pos pos, int state, byte @Nullable [] data) {
        return place(pos, state, data);
    }

    @Override
    public List<Drop> collectDrops(Runnable step) {
        List<Drop> outer = collected;
        List<Drop> drops = new ArrayList<>();
        collected = drops;
        try {
            step.run();
        } finally {
            collected = outer;
        }
        if (outer != null) {
            outer.addAll(drops);
        }
        return drops;
    }

    @Override
    public List<MinestomItem> items(Vec3 min, Vec3 max) {
        return entities(min, max).stream()
                .flatMap(found ->
                        found.entity() instanceof ItemEntity item ? Stream.of(new MinestomItem(item)) : Stream.empty())
                .toList();
    }

    @Override
    public Display newShell(int state, Vec3 anchor) {
        return new MinestomDisplay(Entity.generateId(), MinestomBlocks.of(state), anchor, true);
    }

    @Override
    public List<MinestomPlayer> players() {
        return instance.getPlayers().stream().map(MinestomPlayer::new).toList();
    }

    @Override
    public List<MinestomEntity> entities(Vec3 min, Vec3 max) {
        List<MinestomEntity> found = new ArrayList<>();
        // An entity is filed under the chunk of its feet, and may reach into the next.
        for (int x = (int) Math.floor(min.x() - 2) >> 4; x <= (int) Math.floor(max.x() + 2) >> 4; x++) {
            for (int z = (int) Math.floor(min.z() - 2) >> 4; z <= (int) Math.floor(max.z() + 2) >> 4; z++) {
                for (Entity entity : instance.getEntityTracker().chunkEntities(x, z, EntityTracker.Target.ENTITIES)) {
                    if (MinestomEntity.isExposed(entity, min, max)) {
                        found.add(new MinestomEntity(entity, this));
                    }
                }
            }
        }
        return found;
    }

    @Override
    public Display newDisplay(int state, Vec3 anchor) {
        return new MinestomDisplay(Entity.generateId(), MinestomBlocks.of(state), anchor, false);
    }

    @Override
    public String biomeAt(Pos pos) {
        return instance.getBiome(pos.x(), pos.y(), pos.z()).key().asString();
    }

    @Override
    public float stacksAt(Pos pos) {
        return (float) Containers.contents(blockAt(pos)).stream()
                .mapToDouble(stack -> (double) stack.amount() / stack.maxStackSize())
                .sum();
    }

    @Override
    public boolean isRaining() {
        return instance.getWeather().isRaining();
    }

    @Override
    public boolean isThundering() {
        return instance.getWeather().thunderLevel() > 0.9;
    }

    private @Nullable ObservedChunk chunkAt(Pos pos) {
        int x = pos.x() >> 4;
        int z = pos.z() >> 4;
        ObservedChunk chunk = lastChunk;
        if (chunk == null || chunk.getChunkX() != x || chunk.getChunkZ() != z || !chunk.isObserved()) {
            chunk = instance.getChunk(x, z) instanceof ObservedChunk found && found.isObserved() ? found : null;
            lastChunk = chunk;
        }
        return chunk;
    }

    private Block clear(Pos pos) {
        Block block = blockAt(pos);
        write(pos, "true".equals(block.getProperty("waterlogged")) ? Block.WATER : Block.AIR);
        dropAttachments(pos);
        return block;
    }

    /** Straight into the chunk: the instance loads chunks, and ignores a block that is set twice in one tick. */
    private void write(Pos pos, Block block) {
        ObservedChunk chunk = chunkAt(pos);
        if (chunk == null) {
            throw new IllegalStateException("the chunk at " + pos.x() + " " + pos.z() + " is not loaded");
        }
        chunk.lockWriteLock();
        try {
            chunk.setBlock(pos.x(), pos.y(), pos.z(), Containers.withHandler(block));
        } finally {
            chunk.unlockWriteLock();
        }
        BlockChangePacket change = new BlockChangePacket(Points.of(pos), block.stateId());
        BlockEntityType type = block.registry().blockEntityType();
        // Asking the chunk for its viewers searches every chunk in range, which costs more than the change itself.
        for (Player viewer : instance.getPlayers()) {
            int eastChunks = Math.abs(viewer.getPosition().chunkX() - chunk.getChunkX());
            int southChunks = Math.abs(viewer.getPosition().chunkZ() - chunk.getChunkZ());
            if (Math.max(eastChunks, southChunks) > ServerFlag.CHUNK_VIEW_DISTANCE + 1) {
                continue;
            }
            viewer.sendPacket(change);
            if (type != null) {
                viewer.sendPacket(new BlockEntityDataPacket(Points.of(pos), type, block.nbtOrEmpty()));
            }
        }
    }

    private void spill(Pos pos, Block block, List<ItemStack> ownItems) {
        for (ItemStack stack : Stream.concat(ownItems.stream(), Containers.contents(block).stream())
                .toList()) {
            MinestomItem.spawn(instance, Points.of(Geometry.centre(pos)), stack);
            if (collected != null) {
                collected.add(new Drop(Geometry.centre(pos), MinestomItem.describe(stack)));
            }
        }
    }
}
