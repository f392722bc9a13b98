package dev.corbel.fabric;

import static dev.corbel.fabric.Game.HERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.host.Drop;
import dev.corbel.host.HostItem;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Stack;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.minecraft.core.BlockPos;
import net.minecraft.resources.ResourceKey;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.block.entity.ChestBlockEntity;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ItemsTest {
    private static final String IRON = "minecraft:iron_ingot";

    private Game game;
    private HostWorld world;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = Game.withoutMod(folder);
        world = game.world();
        Guard.arm();
    }

    private List<? extends HostItem> lying() {
        return world.items(new Vec3(0, 60, 0), new Vec3(16, 80, 16));
    }

    @Test
    void allThatAStepDropsIsCollectedAndNothingElse() {
        world.drop(Game.pos(HERE), Game.id("dirt"), null, true);
        game.generate(HERE, "stone");
        game.generate(HERE.offset(0, 1, 0), "torch");
        List<Drop> drops = world.collectDrops(() -> world.destroy(Game.pos(HERE), true));
        assertEquals(
                Set.of(new Stack("minecraft:torch", "", 1), new Stack("minecraft:cobblestone", "", 1)),
                drops.stream().map(Drop::stack).collect(Collectors.toSet()));
    }

    @Test
    void boxesWithDifferentContentsAreNotAlike() {
        for (int count : List.of(5, 5, 6)) {
            game.generate(HERE, "shulker_box");
            game.level.getBlockEntity(HERE).items.put(IRON, count);
            world.destroy(Game.pos(HERE), true);
        }
        assertEquals(
                List.of(true, true, false),
                lying().stream()
                        .map(item -> item.stack().isLike(lying().getFirst().stack()))
                        .toList());
    }

    @Test
    void aDroppedStackShrinksAndThenGoes() {
        world.drop(Game.pos(HERE), Game.id("oak_slab[type=double]"), null, true);
        lying().getFirst().shrink(1);
        assertEquals(Map.of("minecraft:oak_slab", 1), game.droppedItems());
        lying().getFirst().shrink(1);
        assertEquals(List.of(), game.level.entities);
    }

    @Test
    void aRestoredBlockIsExactAndDisturbsNothing() {
        game.generate(HERE, "chest");
        game.level.getBlockEntity(HERE).items.put(IRON, 3);
        BlockPos above = HERE.offset(0, 5, 0);
        assertTrue(world.restore(Game.pos(above), Game.id("chest"), world.dataAt(Game.pos(HERE))));
        assertEquals(game.level.getBlockEntity(HERE).items, game.level.getBlockEntity(above).items);
        game.generate(HERE.offset(1, 0, 0), "stone");
        assertTrue(world.restore(Game.pos(HERE.offset(1, 0, 0)), Game.id("cobblestone"), null));
        Pos inMidAir = new Pos(2, 90, 2);
        assertTrue(world.restore(inMidAir, Game.id("oak_door[half=upper]"), null));
        assertEquals(Game.id("oak_door[half=upper]"), world.stateAt(inMidAir));
    }

    @Test
    void aContainerWeighsEachSlotByItsShareOfAStack() {
        game.generate(HERE, "chest");
        game.level.getBlockEntity(HERE).items.putAll(Map.of(IRON, 96, "minecraft:ender_pearl", 4));
        assertEquals(1.75f, world.stacksAt(Game.pos(HERE)));
        assertEquals(0, world.stacksAt(Game.pos(HERE.offset(1, 0, 0))));
        assertEquals(0, world.stacksAt(new Pos(500, 70, 500)));
        assertEquals(List.of(), game.level.forcedLoads);
    }

    @Test
    void weighingAChestDoesNotRollItsLoot() {
        game.generate(HERE, "chest");
        ChestBlockEntity chest = (ChestBlockEntity) game.level.getBlockEntity(HERE);
        chest.lootTable = new ResourceKey<>("minecraft:chests/igloo_chest");
        assertEquals(0, world.stacksAt(Game.pos(HERE)));
        assertNotNull(chest.getLootTable());
    }

    @Test
    void aContainersDataLosesExactlyWhatIsMissingOrIsRefused() {
        Pos at = Game.pos(HERE);
        int chest = Game.id("chest");
        game.generate(HERE, "chest");
        game.level.getBlockEntity(HERE).items.putAll(Map.of(IRON, 100, "minecraft:coal", 2));
        byte[] data = world.take(at);
        assertNull(game.world().dataWithout(at, chest, data, List.of(new Stack(IRON, "", 101))));
        assertNull(game.world().dataWithout(at, chest, data, List.of(new Stack(IRON, "a name", 1))));
        world.restore(at, chest, game.world().dataWithout(at, chest, data, List.of(new Stack(IRON, "", 70))));
        assertEquals(Map.of(IRON, 30, "minecraft:coal", 2), game.level.getBlockEntity(HERE).items);
    }

    @Test
    void aFurnacePaysItsExperienceOnceHoweverOftenItIsMovedOrRemade() {
        Pos at = Game.pos(HERE);
        int furnace = Game.id("furnace");
        game.generate(HERE, "furnace");
        game.level.getBlockEntity(HERE).items.putAll(Map.of("RecipesUsed", 70, IRON, 3));
        world.restore(at, furnace, world.take(at));
        assertEquals(0, game.level.droppedExperience);

        for (int undo = 0; undo < 2; undo++) {
            byte[] data = world.dataAt(at);
            world.destroy(at, true);
            assertEquals(70, game.level.droppedExperience);
            world.restore(at, furnace, world.dataOnceBroken(data));
            assertEquals(Map.of(IRON, 3), game.level.getBlockEntity(HERE).items);
        }
    }

    @Test
    void aPaymentIsWholeOrNothingAndSparesItemsThatAreNotPlain() {
        List<ItemStack> stacks = game.join("Alex").getInventory().stacks;
        IntStream.of(9, 2, 3).forEach(count -> stacks.add(new ItemStack(new Item(IRON), count)));
        stacks.getFirst().data.items.put("a name", 1);
        HostPlayer player = world.players().getFirst();
        assertFalse(player.pay(IRON, 6));
        assertTrue(player.pay(IRON, 4));
        player.repay(IRON, 4);
        assertEquals(
                List.of(9, 0, 1, 4), stacks.stream().map(ItemStack::getCount).toList());
        assertEquals(Map.of(), game.droppedItems());
    }

    @Test
    void aPlayerWhoHasLeftCannotPayAndIsRepaidOnTheGround() {
        ServerPlayer alex = game.join("Alex");
        alex.getInventory().add(new ItemStack(new Item(IRON), 9));
        HostPlayer player = world.players().getFirst();
        alex.discard();
        assertFalse(player.pay(IRON, 1));
        player.repay(IRON, 4);
        assertEquals(Map.of(IRON, 4), game.droppedItems());
    }
}
