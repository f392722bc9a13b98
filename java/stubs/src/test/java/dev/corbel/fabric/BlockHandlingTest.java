package dev.corbel.fabric;

import static dev.corbel.fabric.Game.HERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.host.HostEntity;
import dev.corbel.host.HostWorld;
import dev.corbel.protocol.Pos;
import eu.pb4.common.protection.api.CommonProtection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.minecraft.core.BlockPos;
import net.minecraft.server.dedicated.DedicatedServer;
import net.minecraft.world.entity.Mob;
import net.minecraft.world.level.border.WorldBorder;
import net.minecraft.world.phys.AABB;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockHandlingTest {
    private static final Pos AT = Game.pos(HERE);
    private static final BlockPos THERE = HERE.offset(2, -5, 0);

    private Game game;
    private HostWorld world;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = Game.withoutMod(folder, "common-protection-api");
        world = game.world();
    }

    @AfterEach
    void noChunkWasLoaded() {
        assertEquals(List.of(), game.level.forcedLoads);
    }

    private void fill(String container) {
        game.generate(HERE, container);
        game.level.getBlockEntity(HERE).items.put("minecraft:emerald", 40);
    }

    @Test
    void aChestLandsWithItsContentsAndSpillsNothing() {
        fill("chest");
        byte[] data = world.take(AT);
        assertTrue(game.level.getBlockState(HERE).isAir());
        assertTrue(world.place(Game.pos(THERE), Game.id("chest"), data));
        assertEquals(Map.of("minecraft:emerald", 40), game.level.getBlockEntity(THERE).items);
        assertEquals(Map.of(), game.droppedItems());
    }

    @ParameterizedTest
    @CsvSource({
        "chest,true,true",
        "chest,true,false",
        "chest,false,true",
        "chest,false,false",
        "shulker_box,true,true",
        "shulker_box,true,false",
        "shulker_box,false,true",
        "shulker_box,false,false"
    })
    void contentsDropExactlyOnce(String container, boolean withLoot, boolean afterFalling) {
        fill(container);
        if (afterFalling) {
            world.drop(Game.pos(THERE), Game.id(container), world.take(AT), withLoot);
        } else {
            world.destroy(AT, withLoot);
        }
        assertEquals(
                withLoot
                        ? Map.of("minecraft:emerald", 40, "minecraft:" + container, 1)
                        : Map.of("minecraft:emerald", 40),
                game.droppedItems());
    }

    @Test
    void aNeighbourThatThrowsCostsNoContents() {
        fill("chest");
        game.level.onUpdate = _ -> {
            throw new IllegalStateException("a modded neighbour");
        };
        assertTrue(world.place(Game.pos(THERE), Game.id("chest"), world.take(AT)));
        assertEquals(Map.of("minecraft:emerald", 40), game.level.getBlockEntity(THERE).items);
    }

    @Test
    void aChestThatIsBrokenAsItLandsStillSpills() {
        fill("chest");
        byte[] data = world.take(AT);
        game.level.onUpdate = pos -> game.level.destroyBlock(pos, true);
        assertTrue(world.place(Game.pos(THERE), Game.id("chest"), data));
        assertEquals(Map.of("minecraft:emerald", 40, "minecraft:chest", 1), game.droppedItems());
    }

    @Test
    void aFallGivesNoSilkTouchAndNoExperience() {
        world.drop(AT, Game.id("diamond_ore"), null, true);
        assertEquals(Map.of("minecraft:diamond", 1), game.droppedItems());
        assertEquals(0, game.level.droppedExperience);
    }

    @ParameterizedTest
    @CsvSource({"stone,stone,1", "glass,glass,1", "diamond_ore,diamond_ore,1", "oak_slab[type=double],oak_slab,2"})
    void aRefundIsWhatWasPlaced(String state, String item, int count) {
        game.generate(HERE, state);
        world.refund(AT);
        assertEquals(Map.of("minecraft:" + item, count), game.droppedItems());
        assertTrue(game.level.getBlockState(HERE).isAir());
    }

    @Test
    void powderSnowIsNotRefundedSinceThePlayerHasTheBucket() {
        game.generate(HERE, "powder_snow");
        world.refund(AT);
        assertEquals(Map.of(), game.droppedItems());
        assertTrue(game.level.getBlockState(HERE).isAir());
    }

    @Test
    void aRefundedHiveKeepsItsBeesAndItsHoney() {
        game.generate(HERE, "beehive[honey_level=5]");
        game.level.getBlockEntity(HERE).items.put("bee", 3);
        world.refund(AT);
        assertEquals(Map.of("minecraft:beehive", 1, "bee", 3, "honey level", 5), game.droppedItems());
    }

    @Test
    void aRefundedCampfireIsNoCharcoalAndHasItsFoodOnce() {
        game.generate(HERE, "campfire");
        game.level.getBlockEntity(HERE).items.put("minecraft:beef", 4);
        world.refund(AT);
        assertEquals(Map.of("minecraft:campfire", 1, "minecraft:beef", 4), game.droppedItems());
    }

    @Test
    void withoutBlockDropsThereIsNoLootButStillARefund() {
        game.level.hasBlockDrops = false;
        world.drop(AT, Game.id("diamond_ore"), null, true);
        game.generate(HERE, "stone");
        world.refund(AT);
        assertEquals(Map.of("minecraft:stone", 1), game.droppedItems());
    }

    @ParameterizedTest
    @CsvSource({"chest,true", "chest,false", "shulker_box,true", "shulker_box,false"})
    void withoutBlockDropsContentsStillDrop(String container, boolean afterFalling) {
        game.level.hasBlockDrops = false;
        fill(container);
        if (afterFalling) {
            world.drop(Game.pos(THERE), Game.id(container), world.take(AT), true);
        } else {
            world.destroy(AT, true);
        }
        assertEquals(40, game.droppedItems().get("minecraft:emerald"));
    }

    @Test
    void aFenceThatStayedJoinsOneThatIsRestored() {
        game.generate(HERE.offset(-1, 0, 0), "oak_fence");
        assertTrue(world.restore(AT, Game.id("oak_fence[west=true]"), null));
        assertEquals(Game.id("oak_fence[east=true]"), world.stateAt(Game.pos(HERE.offset(-1, 0, 0))));
    }

    @Test
    void aRefundedShulkerBoxKeepsItsContents() {
        fill("shulker_box");
        world.refund(AT);
        assertEquals(Map.of("minecraft:emerald", 40, "minecraft:shulker_box", 1), game.droppedItems());
    }

    @Test
    void aTakenBlockLeavesItsWaterAndLosesItsTorch() {
        game.generate(HERE, "oak_slab[waterlogged=true]");
        game.generate(THERE, "stone");
        game.generate(THERE.offset(0, 1, 0), "torch");
        world.take(AT);
        world.take(Game.pos(THERE));
        assertEquals(Game.id("water"), world.stateAt(AT));
        assertEquals(Map.of("minecraft:torch", 1), game.droppedItems());
    }

    @Test
    void aLandedFenceForgetsItsOldNeighbours() {
        assertTrue(world.place(AT, Game.id("oak_fence[east=true]"), null));
        assertEquals(Game.id("oak_fence"), world.stateAt(AT));
    }

    @Test
    void aBlockThatCouldNotStayIsNotPlaced() {
        assertFalse(world.place(AT, Game.id("torch"), null));
    }

    @Test
    void workAtTheRimOfTheLoadedWorldLoadsNothing() {
        Pos rim = new Pos(31, 70, 31);
        assertTrue(world.place(rim, Game.id("chest"), null));
        assertTrue(world.place(rim, Game.id("chest"), world.take(rim)));
        world.destroy(rim, true);
        assertEquals(HostWorld.UNLOADED, world.stateAt(new Pos(32, 70, 31)));
        assertNull(world.readSection(2, 4, 1));
    }

    @Test
    void spawnProtectionYieldsOnlyToOperatorsOnlineOrNot() {
        Culprit admin = new Culprit(new UUID(0, 1), "Admin", false);
        ((DedicatedServer) game.server).spawnProtection = 8;
        assertTrue(world.mayChange(AT, null), "The game protects spawn only once there is an operator.");
        game.server.getPlayerList().getOps().ids.add(admin.uuid());
        assertTrue(world.mayChange(AT, admin));
        assertFalse(world.mayChange(AT, null));
        assertFalse(world.mayChange(AT, new Culprit(new UUID(0, 2), "Guest", false)));
        assertTrue(world.mayChange(new Pos(9, 70, 8), null));
    }

    @Test
    void claimsAndTheBorderAreRespected() {
        Culprit owner = new Culprit(new UUID(0, 1), "Owner", false);
        CommonProtection.CLAIMS.put(new AABB(0, 0, 0, 16, 99, 16), owner.uuid());
        game.level.entities.add(new Mob(game.level, HERE.getCenter()));
        HostEntity cow = world.entities(new dev.corbel.protocol.Vec3(0, 0, 0), new dev.corbel.protocol.Vec3(16, 99, 16))
                .getFirst();
        assertTrue(world.mayChange(AT, owner) && cow.mayBeHarmedBy(owner));
        assertFalse(world.mayChange(AT, null) || cow.mayBeHarmedBy(null));
        assertTrue(world.mayChange(new Pos(-1, 70, 8), null));
        assertFalse(world.mayChange(new Pos(WorldBorder.RADIUS, 70, 0), owner));
    }
}
