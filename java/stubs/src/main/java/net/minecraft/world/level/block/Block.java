package net.minecraft.world.level.block;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import net.minecraft.core.BlockPos;
import net.minecraft.core.IdMapper;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.item.BlockItem;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.item.SolidBucketItem;
import net.minecraft.world.level.ItemLike;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.LevelAccessor;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.entity.ShulkerBoxBlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import standin.VanillaBlocks;

/** With a few of the game's rules: some loot tables, and what torches, doors and fences ask of their neighbours. */
public class Block implements ItemLike {
    public static final IdMapper<BlockState> BLOCK_STATE_REGISTRY = new IdMapper<>();
    public static final int UPDATE_NEIGHBORS = 1;
    public static final int UPDATE_ALL = 3;
    public static final int UPDATE_KNOWN_SHAPE = 16;
    public static final int UPDATE_SKIP_BLOCK_ENTITY_SIDEEFFECTS = 256;
    public static final int UPDATE_SKIP_ON_PLACE = 512;

    public final String name;
    public final JsonObject facts;
    public final List<BlockState> states = new ArrayList<>();
    public final List<String> tags = new ArrayList<>();
    private final Item item;
    private BlockState usual;

    public Block(JsonObject facts) {
        this.facts = facts;
        name = facts.get("name").getAsString();
        item = switch (name) {
            case "minecraft:powder_snow" -> new SolidBucketItem(name + "_bucket");
            case "minecraft:frosted_ice" -> new Item("minecraft:air");
            default -> new BlockItem(name);
        };
        facts.getAsJsonArray("tags").forEach(tag -> tags.add(tag.getAsString()));
    }

    public static int getId(BlockState state) {
        return state.id;
    }

    public static BlockState stateById(int id) {
        return VanillaBlocks.STATES.get(id);
    }

    public static Block byItem(Item item) {
        return VanillaBlocks.BY_NAME.getOrDefault(item.name, stateById(0).getBlock());
    }

    public static List<ItemStack> getDrops(BlockState state, ServerLevel level, BlockPos pos, BlockEntity entity) {
        if (state.is("half", "upper")) {
            return List.of();
        }
        ItemStack own = new ItemStack(state.getBlock(), state.is("type", "double") ? 2 : 1);
        if (entity instanceof ShulkerBoxBlockEntity) {
            own.applyComponents(entity.collectComponents());
        }
        return switch (state.getBlock().name) {
            case "minecraft:stone" -> List.of(new ItemStack(new Item("minecraft:cobblestone")));
            case "minecraft:diamond_ore" -> List.of(new ItemStack(new Item("minecraft:diamond")));
            case "minecraft:campfire" -> List.of(new ItemStack(new Item("minecraft:charcoal"), 2));
            case "minecraft:glass", "minecraft:air", "minecraft:short_grass" -> List.of();
            default -> List.of(own);
        };
    }

    public static void dropResources(BlockState state, LevelAccessor level, BlockPos pos, BlockEntity entity) {
        getDrops(state, (ServerLevel) level, pos, entity).forEach(stack -> popResource((Level) level, pos, stack));
        ((Level) level).droppedExperience += state.getBlock().name.endsWith("_ore") ? 3 : 0;
    }

    public static void popResource(Level level, BlockPos pos, ItemStack stack) {
        if (level.hasBlockDrops) {
            ((ServerLevel) level).addFreshEntity(new ItemEntity(level, pos.getCenter(), stack));
        }
    }

    public static void updateOrDestroy(
            BlockState old, BlockState shaped, LevelAccessor level, BlockPos pos, int flags) {
        if (shaped.isAir() && !old.isAir()) {
            ((Level) level).destroyBlock(pos, true);
        } else if (!shaped.equals(old)) {
            ((Level) level).setBlock(pos, shaped, flags);
        }
    }

    public static BlockState updateFromNeighbourShapes(BlockState state, LevelAccessor level, BlockPos pos) {
        Block block = state.getBlock();
        BlockState below = level.getBlockState(pos.offset(0, -1, 0));
        if (block.tags.contains("minecraft:fences")) {
            return state.with(
                            "east",
                            String.valueOf(
                                    !level.getBlockState(pos.offset(1, 0, 0)).isAir()))
                    .with(
                            "west",
                            String.valueOf(
                                    !level.getBlockState(pos.offset(-1, 0, 0)).isAir()));
        }
        boolean stays = true;
        if (block.name.equals("minecraft:torch")) {
            stays = !below.isAir();
        } else if (state.is("half", "upper")) {
            stays = below.getBlock().equals(block);
        } else if (state.is("half", "lower")) {
            stays = !below.isAir()
                    && level.getBlockState(pos.offset(0, 1, 0)).getBlock().equals(block);
        }
        return stays ? state : stateById(0);
    }

    public BlockState defaultBlockState() {
        if (usual == null) {
            usual = states.stream()
                    .filter(state -> state.has("default"))
                    .findFirst()
                    .orElseThrow();
        }
        return usual;
    }

    public float getExplosionResistance() {
        return facts.get("blastResistance").getAsFloat();
    }

    public float getFriction() {
        return facts.get("friction").getAsFloat();
    }

    @Override
    public Item asItem() {
        return item;
    }
}
