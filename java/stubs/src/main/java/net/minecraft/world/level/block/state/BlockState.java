package net.minecraft.world.level.block.state;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.minecraft.commands.arguments.blocks.BlockStateParser;
import net.minecraft.core.BlockPos;
import net.minecraft.resources.Identifier;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.tags.TagKey;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.BlockGetter;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.LevelAccessor;
import net.minecraft.world.level.LevelReader;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.SoundType;
import net.minecraft.world.level.material.FluidState;
import net.minecraft.world.level.material.PushReaction;
import net.minecraft.world.phys.AABB;
import net.minecraft.world.phys.shapes.VoxelShape;
import standin.VanillaBlocks;

public class BlockState {
    public final int id;
    public final String properties;
    private final Block block;
    private final JsonObject facts;

    public BlockState(Block block, int id, JsonObject facts) {
        this.block = block;
        this.id = id;
        this.facts = facts;
        properties = facts.has("properties") ? facts.get("properties").getAsString() : "";
    }

    public boolean has(String flag) {
        return facts.has(flag) && facts.get(flag).getAsBoolean();
    }

    public boolean is(String property, String value) {
        return !properties.isEmpty() && ("," + properties + ",").contains("," + property + "=" + value + ",");
    }

    public BlockState with(String property, String value) {
        String wanted = properties.replaceFirst("\\b" + property + "=\\w+", property + "=" + value);
        return block.states.stream()
                .filter(state -> state.properties.equals(wanted))
                .findFirst()
                .orElseThrow();
    }

    public Block getBlock() {
        return block;
    }

    public Stream<TagKey<Block>> tags() {
        return block.tags.stream().map(tag -> new TagKey<>(Identifier.parse(tag)));
    }

    public boolean isAir() {
        return has("air");
    }

    public boolean liquid() {
        return has("liquid");
    }

    public boolean canBeReplaced() {
        return has("replaceable");
    }

    public int getLightEmission() {
        return facts.has("light") ? facts.get("light").getAsInt() : 0;
    }

    public boolean hasBlockEntity() {
        return block.facts.get("blockEntity").getAsBoolean();
    }

    public boolean ignitedByLava() {
        return block.facts.get("burnable").getAsBoolean();
    }

    public float getDestroySpeed(BlockGetter level, BlockPos pos) {
        return block.facts.get("hardness").getAsFloat();
    }

    public SoundType getSoundType() {
        return new SoundType(block.facts.get("sound").getAsString());
    }

    public PushReaction getPistonPushReaction() {
        return PushReaction.valueOf(
                block.facts.get("piston").getAsString().replace("Only", "_only").toUpperCase(Locale.ROOT));
    }

    public FluidState getFluidState() {
        return new FluidState(
                liquid() ? this : is("waterlogged", "true") ? VanillaBlocks.parse("water") : Block.stateById(0));
    }

    /** A post of the right volume, which like a fence's reaches into the cell above. */
    public VoxelShape getCollisionShape(BlockGetter level, BlockPos pos) {
        return new VoxelShape(
                facts.has("volume")
                        ? List.of(new AABB(0, 0, 0, facts.get("volume").getAsFloat(), 1.5, 1))
                        : List.of());
    }

    public void onPlace(Level level, BlockPos pos, BlockState old, boolean isMovedByPiston) {
        if (liquid()) {
            level.fluidTicks.add(pos);
        }
    }

    /** A lever tells the neighbours of the block that it was on. */
    public void affectNeighborsAfterRemoval(ServerLevel level, BlockPos pos, boolean isMovedByPiston) {
        if (block.name.equals("minecraft:lever")) {
            level.updateNeighborsAt(pos.offset(0, -1, 0), block);
        }
    }

    public void updateNeighbourShapes(LevelAccessor level, BlockPos pos, int flags) {
        for (BlockPos neighbour : pos.neighbours()) {
            BlockState old = level.getBlockState(neighbour);
            Block.updateOrDestroy(old, Block.updateFromNeighbourShapes(old, level, neighbour), level, neighbour, flags);
        }
    }

    public ItemStack getCloneItemStack(LevelReader level, BlockPos pos, boolean withData) {
        ItemStack stack = new ItemStack(block);
        if (withData && is("honey_level", "5")) {
            stack.data.items.put("honey level", 5);
        }
        return stack;
    }

    @Override
    public String toString() {
        return BlockStateParser.serialize(this);
    }
}
