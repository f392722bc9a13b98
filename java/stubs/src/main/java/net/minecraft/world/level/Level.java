package net.minecraft.world.level;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import net.minecraft.core.BlockPos;
import net.minecraft.core.RegistryAccess;
import net.minecraft.resources.ResourceKey;
import net.minecraft.world.damagesource.DamageSources;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.phys.AABB;

public abstract class Level implements LevelAccessor {
    public final List<Entity> entities = new ArrayList<>();

    /** What a modded neighbour does when it is told of a change. */
    public Consumer<BlockPos> onUpdate = _ -> {};

    /** The cells in which water has been told to flow. */
    public final List<BlockPos> fluidTicks = new ArrayList<>();

    public boolean isRaining;
    /** The game rule {@code block_drops}. */
    public boolean hasBlockDrops = true;

    public int droppedExperience;

    private final ResourceKey<Level> dimension;

    protected Level(String id) {
        dimension = new ResourceKey<>(id);
    }

    public abstract LevelChunk getChunkAt(BlockPos pos);

    public ResourceKey<Level> dimension() {
        return dimension;
    }

    public int getMinY() {
        return -64;
    }

    public int getMaxY() {
        return 319;
    }

    @Override
    public BlockState getBlockState(BlockPos pos) {
        return getChunkAt(pos).getBlockState(pos);
    }

    public boolean setBlock(BlockPos pos, BlockState state, int flags) {
        if (pos.getY() < getMinY()
                || pos.getY() > getMaxY()
                || getChunkAt(pos).setBlockState(pos, state, flags) == null) {
            return false;
        }
        if ((flags & Block.UPDATE_NEIGHBORS) != 0) {
            updateNeighborsAt(pos, state.getBlock());
        }
        if ((flags & Block.UPDATE_KNOWN_SHAPE) == 0) {
            state.updateNeighbourShapes(this, pos, flags & ~Block.UPDATE_NEIGHBORS);
        }
        return true;
    }

    public void updateNeighborsAt(BlockPos pos, Block source) {
        pos.neighbours().forEach(this::getBlockState);
        onUpdate.accept(pos);
    }

    public boolean destroyBlock(BlockPos pos, boolean withLoot) {
        BlockState state = getBlockState(pos);
        if (withLoot) {
            Block.dropResources(state, this, pos, getBlockEntity(pos));
        }
        return setBlock(pos, state.getFluidState().createLegacyBlock(), Block.UPDATE_ALL);
    }

    public BlockEntity getBlockEntity(BlockPos pos) {
        return getChunkAt(pos).blockEntities.get(pos);
    }

    public void removeBlockEntity(BlockPos pos) {
        getChunkAt(pos).blockEntities.remove(pos);
    }

    public void setBlockEntity(BlockEntity entity) {
        entity.setLevel(this);
        getChunkAt(entity.pos).blockEntities.put(entity.pos, entity);
    }

    public <T extends Entity> List<T> getEntitiesOfClass(Class<T> type, AABB box) {
        return entities.stream()
                .filter(entity -> type.isInstance(entity) && box.touches(entity))
                .map(type::cast)
                .toList();
    }

    public RegistryAccess registryAccess() {
        return new RegistryAccess() {};
    }

    public DamageSources damageSources() {
        return new DamageSources();
    }

    public boolean isRaining() {
        return isRaining;
    }

    public boolean isThundering() {
        return false;
    }
}
