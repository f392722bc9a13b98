package dev.corbel.minestom.adapter;

import dev.corbel.host.Stack;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockEntityType;
import net.minestom.server.instance.block.BlockHandler;
import net.minestom.server.item.ItemStack;
import org.jspecify.annotations.Nullable;

/** Block-entity data, which Minestom keeps in the block, and the items in it in the game's own layout. */
public final class Containers {
    private static final String ITEMS = "Items";

    /** Minestom saves a block entity's id only if it has a handler. */
    private record Inert(Key getKey) implements BlockHandler {}

    private Containers() {}

    /** Once for the process, before any chunk is loaded. */
    public static void registerHandlers() {
        for (BlockEntityType type : BlockEntityType.values()) {
            Inert handler = new Inert(type.key());
            MinecraftServer.getBlockManager().registerHandler(type.key(), () -> handler);
        }
    }

    public static List<ItemStack> contents(Block block) {
        List<ItemStack> stacks = new ArrayList<>();
        for (BinaryTag tag : block.nbtOrEmpty().getList(ITEMS)) {
            if (tag instanceof CompoundBinaryTag item) {
                stacks.add(ItemStack.fromItemNBT(item));
            }
        }
        return stacks;
    }

    /** The container with one more stack. */
    public static Block stocked(Block block, ItemStack stack) {
        ListBinaryTag items = block.nbtOrEmpty().getList(ITEMS);
        return block.withNbt(block.nbtOrEmpty()
                .put(ITEMS, items.add(stack.toItemNBT().putByte("Slot", (byte) items.size()))));
    }

    /** The container less those stacks, with the rest in their slots. Null if it does not hold them all. */
    static @Nullable Block without(Block block, List<Stack> missing) {
        List<CompoundBinaryTag> slots = new ArrayList<>();
        for (BinaryTag tag : block.nbtOrEmpty().getList(ITEMS)) {
            if (tag instanceof CompoundBinaryTag item) {
                slots.add(item);
            }
        }
        for (Stack stack : missing) {
            int owed = stack.count();
            for (int i = slots.size() - 1; i >= 0 && owed > 0; i--) {
                Stack held = MinestomItem.describe(ItemStack.fromItemNBT(slots.get(i)));
                int taken = held.isLike(stack) ? Math.min(owed, held.count()) : 0;
                owed -= taken;
                if (taken == held.count()) {
                    slots.remove(i);
                } else if (taken > 0) {
                    slots.set(i, slots.get(i).putInt("count", held.count() - taken));
                }
            }
            if (owed > 0) {
                return null;
            }
        }
        return block.withNbt(block.nbtOrEmpty().put(ITEMS, ListBinaryTag.from(slots)));
    }

    public static Map<String, Integer> tally(Stream<ItemStack> stacks) {
        return stacks.collect(
                Collectors.toMap(stack -> stack.material().name(), ItemStack::amount, Integer::sum, TreeMap::new));
    }

    public static Block withHandler(Block block) {
        BlockEntityType type = block.registry().blockEntityType();
        return type == null
                ? block
                : block.withHandler(
                        MinecraftServer.getBlockManager().getHandler(type.key().asString()));
    }

    static byte @Nullable [] dataOf(Block block) {
        CompoundBinaryTag data = block.nbt();
        if (data == null) {
            return null;
        }
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            BinaryTagIO.writer().write(data, bytes);
            return bytes.toByteArray();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static Block withData(Block block, byte @Nullable [] data) {
        try {
            return data == null
                    ? block
                    : block.withNbt(BinaryTagIO.unlimitedReader().read(new ByteArrayInputStream(data)));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
