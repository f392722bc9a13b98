package dev.corbel.apply;

import com.google.gson.Gson;
import dev.corbel.host.HostItem;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Stack;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a broken block left behind, which an undo must take back before it remakes the block. The history stores it.
 *
 * @param at where the drops appeared
 * @param data the block entity's, in Base64
 */
record Receipt(
        int version, Pos at, boolean withLoot, @Nullable String data, List<Stack> drops) {
    static final int VERSION = 1;

    private static final Gson GSON = new Gson();
    // Items scatter, and fall or are washed down.
    private static final int REACH_BLOCKS = 12;
    private static final int DEPTH_BLOCKS = 96;

    static Receipt of(Pos at, boolean withLoot, byte @Nullable [] data, List<Stack> drops) {
        return new Receipt(
                VERSION, at, withLoot, data == null ? null : Base64.getEncoder().encodeToString(data), drops);
    }

    static Receipt read(byte[] bytes) {
        return GSON.fromJson(new String(bytes, StandardCharsets.UTF_8), Receipt.class);
    }

    byte[] bytes() {
        return GSON.toJson(this).getBytes(StandardCharsets.UTF_8);
    }

    byte @Nullable [] blockData() {
        return data == null ? null : Base64.getDecoder().decode(data);
    }

    /** Whether the block had data, and dropped its own item, of that name, beside whatever it held. */
    boolean isOfContainer(String item) {
        return version == VERSION
                && withLoot
                && data != null
                && drops.stream().anyMatch(drop -> drop.item().equals(item));
    }

    /** What such a block would have left if it had been empty. */
    Receipt emptied(String item) {
        List<Stack> own = drops.stream()
                .filter(drop -> drop.item().equals(item))
                .limit(1)
                .map(drop -> new Stack(item, drop.components(), 1))
                .toList();
        return new Receipt(version, at, withLoot, null, own);
    }

    /** The drops that no longer lie about, and the step that takes the others out of the world. */
    record Found(List<Stack> missing, Runnable takeAway) {}

    /** Any like item will do. */
    Found findDrops(HostWorld world) {
        List<? extends HostItem> lying = drops.isEmpty()
                ? List.of()
                : world.items(
                        new Vec3(at.x() - REACH_BLOCKS, at.y() - DEPTH_BLOCKS, at.z() - REACH_BLOCKS),
                        new Vec3(at.x() + REACH_BLOCKS, at.y() + REACH_BLOCKS, at.z() + REACH_BLOCKS));
        List<Stack> stacks = lying.stream().map(HostItem::stack).toList();
        int[] taken = new int[stacks.size()];
        List<Stack> missing = new ArrayList<>();
        for (Stack drop : drops) {
            int owed = drop.count();
            for (int i = 0; i < taken.length && owed > 0; i++) {
                int count = stacks.get(i).isLike(drop)
                        ? Math.min(owed, stacks.get(i).count() - taken[i])
                        : 0;
                taken[i] += count;
                owed -= count;
            }
            if (owed > 0) {
                missing.add(new Stack(drop.item(), drop.components(), owed));
            }
        }
        return new Found(missing, () -> {
            for (int i = 0; i < taken.length; i++) {
                if (taken[i] > 0) {
                    lying.get(i).shrink(taken[i]);
                }
            }
        });
    }
}
