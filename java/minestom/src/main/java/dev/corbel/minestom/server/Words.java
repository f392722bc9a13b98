package dev.corbel.minestom.server;

import dev.corbel.minestom.adapter.Box;
import dev.corbel.protocol.Pos;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import net.minestom.server.MinecraftServer;
import net.minestom.server.adventure.MinestomAdventure;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import org.jspecify.annotations.Nullable;

/** The rest of a console command, read from the left. What is missing or malformed throws. */
final class Words {
    private final Deque<String> words;

    Words(String line) {
        words = new ArrayDeque<>(List.of(line.strip().split("\\s+", -1)));
    }

    String next() {
        if (words.isEmpty()) {
            throw new IllegalArgumentException("an argument is missing");
        }
        return words.remove();
    }

    String rest() {
        String rest = String.join(" ", words);
        words.clear();
        return rest;
    }

    int integer() {
        return Integer.parseInt(next());
    }

    Pos pos() {
        return new Pos(integer(), integer(), integer());
    }

    Box box() {
        return Box.between(pos(), pos());
    }

    <T extends Enum<T>> T choice(Class<T> type) {
        return Enum.valueOf(type, next().toUpperCase(Locale.ROOT));
    }

    /** A block state, and then its data if there is more. */
    Block block() {
        String state = next();
        Block block = known(Block.fromState(state), "block " + state);
        try {
            return words.isEmpty()
                    ? block
                    : block.withNbt(MinestomAdventure.tagStringIO().asCompound(rest()));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    ItemStack stack() {
        String name = next();
        return ItemStack.of(known(Material.fromKey(name), "item " + name), integer());
    }

    Player player() {
        String name = next();
        return known(MinecraftServer.getConnectionManager().getOnlinePlayerByUsername(name), "player " + name);
    }

    private static <T> T known(@Nullable T found, String what) {
        if (found == null) {
            throw new IllegalArgumentException("there is no " + what);
        }
        return found;
    }
}
