package dev.corbel.fabric.world;

import dev.corbel.fabric.Causes;
import dev.corbel.fabric.Guard;
import dev.corbel.fabric.check.Feature;
import dev.corbel.protocol.Cause;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Predicate;
import net.minecraft.core.BlockPos;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.nbt.NbtIo;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.Container;
import net.minecraft.world.Containers;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.item.SolidBucketItem;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.entity.BeehiveBlockEntity;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.entity.ShulkerBoxBlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import org.jspecify.annotations.Nullable;

/** Takes, places and drops blocks, so that each block and each stored item exists once. */
final class BlockHandling {
    static final int TELL_NEIGHBOURS = 1;
    static final int TELL_CLIENTS = 2;
    private static final int KEEP_NEIGHBOURS_SHAPES = 16;
    private static final int SPILL_NOTHING = 256;
    private static final int SKIP_PLACEMENT_CALLBACK = 512;

    private static final List<int[]> FACES =
            List.of(new int[][] {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}});

    private final ServerLevel level;
    private final @Nullable Rim rim;

    BlockHandling(ServerLevel level) {
        this.level = level;
        this.rim = Feature.LATE_UPDATES.isOn() ? new Rim(level) : null;
    }

    void catchUp() {
        if (rim != null) {
            rim.tick();
        }
    }

    byte @Nullable [] take(BlockPos pos) {
        byte[] data = dataAt(pos);
        clear(pos, level.getBlockState(pos), data == null ? 0 : SPILL_NOTHING);
        return data;
    }

    byte @Nullable [] dataAt(BlockPos pos) {
        BlockEntity entity = entityAt(pos, level.getBlockState(pos));
        return entity == null ? null : save(entity);
    }

    boolean place(BlockPos pos, BlockState taken, byte @Nullable [] data) {
        return reacting(pos, mayReact -> put(pos, taken, data, mayReact));
    }

    boolean restore(BlockPos pos, BlockState state, byte @Nullable [] data) {
        boolean isRestored = put(pos, state, data, false);
        if (isRestored && Places.mayReactAround(level, pos)) {
            FACES.forEach(by -> rejoin(new BlockPos(pos.getX() + by[0], pos.getY() + by[1], pos.getZ() + by[2])));
        }
        return isRestored;
    }

    /** A fence or a chest that stayed joins what is back. Nothing is broken for want of a block that is still to come. */
    private void rejoin(BlockPos pos) {
        BlockState state = level.getBlockState(pos);
        BlockState joined = state.isAir() ? state : Block.updateFromNeighbourShapes(state, level, pos);
        if (!joined.equals(state) && joined.getBlock().equals(state.getBlock())) {
            write(pos, joined, 0, false);
        }
    }

    private boolean put(BlockPos pos, BlockState taken, byte @Nullable [] data, boolean mayReact) {
        // A fence or a wall has other neighbours now.
        BlockState state = mayReact ? Block.updateFromNeighbourShapes(taken, level, pos) : taken;
        if (state.isAir()) {
            return false;
        }
        BlockEntity entity = data == null ? null : load(pos, state, data);
        if ((data != null && entity == null) || !write(pos, state, 0, mayReact)) {
            return false;
        }
        if (entity != null && !level.getBlockState(pos).getBlock().equals(state.getBlock())) {
            // Its new neighbours have broken it already, while it was still empty.
            drop(pos, state, data, false);
        } else if (entity != null) {
            level.removeBlockEntity(pos);
            level.setBlockEntity(entity);
            if (mayReact) {
                entity.setChanged();
            }
        }
        return true;
    }

    void drop(BlockPos pos, BlockState state, byte @Nullable [] data, boolean withLoot) {
        BlockEntity entity = data == null ? null : load(pos, state, data);
        if (entity != null) {
            entity.setLevel(level);
        }
        dropLoot(pos, state, entity, withLoot);
        if (entity != null) {
            entity.preRemoveSideEffects(pos, state);
        }
    }

    void destroy(BlockPos pos, boolean withLoot) {
        BlockState state = level.getBlockState(pos);
        BlockEntity entity = entityAt(pos, state);
        // Loot that came first would be free if a mod then kept the block in place.
        if (clear(pos, state, 0)) {
            dropLoot(pos, state, entity, withLoot);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    void refund(BlockPos pos) {
        BlockState state = level.getBlockState(pos);
        BlockEntity entity = entityAt(pos, state);
        Item own = state.getBlock().asItem();
        // Where the loot is the block's own item, it also has the right count, name and contents; but not its bees.
        List<ItemStack> items = Block.getDrops(state, level, pos, entity);
        boolean isInItem = false;
        if (own instanceof SolidBucketItem) {
            // The player still has the bucket, so powder snow gives nothing back.
            items = List.of();
        } else if (entity instanceof BeehiveBlockEntity || items.stream().noneMatch(item -> item.getItem() == own)) {
            // As the pick key gives it, which keeps a hive's honey.
            ItemStack item = state.getCloneItemStack(level, pos, true);
            if (entity != null && !(entity instanceof Container)) {
                item.applyComponents(entity.collectComponents());
                isInItem = true;
            }
            items = List.of(item);
        }
        if (clear(pos, state, isInItem ? SPILL_NOTHING : 0)) {
            spill(pos, items);
        }
    }

    private void dropLoot(BlockPos pos, BlockState state, @Nullable BlockEntity entity, boolean withLoot) {
        // A box never spills by itself: its contents are part of its loot, so no game rule may keep that from dropping.
        if (entity instanceof ShulkerBoxBlockEntity box) {
            if (withLoot) {
                spill(pos, Block.getDrops(state, level, pos, box));
            } else {
                Containers.dropContents(level, pos, box);
            }
        } else if (withLoot) {
            // The items alone: an ore's experience could not be taken back by an undo, and would come again.
            Block.getDrops(state, level, pos, entity).forEach(item -> Block.popResource(level, pos, item));
        }
    }

    /** Not as loot, which a game rule can switch off. */
    private void spill(BlockPos pos, List<ItemStack> items) {
        items.forEach(item -> Containers.dropItemStack(level, pos.getX(), pos.getY(), pos.getZ(), item));
    }

    @Nullable
    BlockEntity entityAt(BlockPos pos, BlockState state) {
        return state.hasBlockEntity() ? level.getBlockEntity(pos) : null;
    }

    private boolean clear(BlockPos pos, BlockState state, int flags) {
        return reacting(pos, mayReact -> write(pos, state.getFluidState().createLegacyBlock(), flags, mayReact));
    }

    /** Tells a change whether its neighbours may react now. If not, they will later. */
    private boolean reacting(BlockPos pos, Predicate<Boolean> change) {
        if (Places.mayReactAround(level, pos)) {
            return change.test(true);
        }
        BlockState before = level.getBlockState(pos);
        boolean isChanged = change.test(false);
        if (isChanged && rim != null) {
            rim.add(pos, before, level.getBlockState(pos));
        }
        return isChanged;
    }

    private boolean write(BlockPos pos, BlockState state, int flags, boolean mayReact) {
        int reactions = mayReact ? TELL_NEIGHBOURS : KEEP_NEIGHBOURS_SHAPES | SKIP_PLACEMENT_CALLBACK;
        Block before = level.getBlockState(pos).getBlock();
        try {
            return Causes.during(Cause.OTHER, () -> level.setBlock(pos, state, flags | TELL_CLIENTS | reactions));
        } catch (RuntimeException fault) {
            // A neighbour may throw once the cell is written, and the block's data must not be lost over that.
            Guard.report("changing a block", fault);
            return !level.getBlockState(pos).getBlock().equals(before);
        }
    }

    byte[] save(BlockEntity entity) {
        return encode(entity.saveWithFullMetadata(level.registryAccess()));
    }

    /** Null if the game cannot read the data, which it logs. */
    @Nullable
    BlockEntity load(BlockPos pos, BlockState state, byte[] data) {
        return BlockEntity.loadStatic(pos, state, decode(data), level.registryAccess());
    }

    /** A furnace pays out for all that it has smelted whenever it is broken. */
    static byte[] withoutExperience(byte[] data) {
        CompoundTag tag = decode(data);
        return tag.remove("RecipesUsed") == null ? data : encode(tag);
    }

    private static byte[] encode(CompoundTag tag) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            NbtIo.write(tag, new DataOutputStream(bytes));
            return bytes.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CompoundTag decode(byte[] data) {
        try {
            return NbtIo.read(new DataInputStream(new ByteArrayInputStream(data)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
