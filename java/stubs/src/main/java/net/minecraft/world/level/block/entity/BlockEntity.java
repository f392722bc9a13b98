package net.minecraft.world.level.block.entity;

import java.util.Map;
import java.util.TreeMap;
import net.minecraft.core.BlockPos;
import net.minecraft.core.HolderLookup;
import net.minecraft.core.component.DataComponentMap;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.Container;
import net.minecraft.world.Containers;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.state.BlockState;

public class BlockEntity {
    public final BlockPos pos;
    public final Map<String, Integer> items = new TreeMap<>();
    Level level;

    BlockEntity(BlockPos pos) {
        this.pos = pos;
    }

    public static BlockEntity loadStatic(
            BlockPos pos, BlockState state, CompoundTag tag, HolderLookup.Provider registries) {
        BlockEntity entity = switch (state.getBlock().name.replaceFirst("minecraft:", "")) {
            case "shulker_box" -> new ShulkerBoxBlockEntity(pos);
            case "chest", "barrel" -> new ChestBlockEntity(pos);
            case "beehive" -> new BeehiveBlockEntity(pos);
            case "campfire" -> new CampfireBlockEntity(pos);
            case "furnace" -> new FurnaceBlockEntity(pos);
            default -> new BlockEntity(pos);
        };
        entity.items.putAll(tag.items);
        return entity;
    }

    public CompoundTag saveWithFullMetadata(HolderLookup.Provider registries) {
        CompoundTag tag = new CompoundTag();
        tag.items.putAll(items);
        return tag;
    }

    public DataComponentMap collectComponents() {
        CompoundTag copy = saveWithFullMetadata(null);
        return () -> copy;
    }

    public void preRemoveSideEffects(BlockPos pos, BlockState state) {
        if (this instanceof Container container && level != null) {
            Containers.dropContents(level, pos, container);
        }
    }

    public void setLevel(Level level) {
        this.level = level;
    }

    public void setChanged() {}
}
