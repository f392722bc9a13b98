package dev.corbel.fabric;

import static dev.corbel.fabric.Game.HERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.corbel.host.Actor;
import dev.corbel.host.WorldObserver;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Missile;
import dev.corbel.protocol.Pos;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import net.minecraft.commands.Commands;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Mob;
import net.minecraft.world.entity.item.FallingBlockEntity;
import net.minecraft.world.entity.projectile.Projectile;
import net.minecraft.world.entity.projectile.arrow.AbstractArrow;
import net.minecraft.world.entity.projectile.arrow.ThrownTrident;
import net.minecraft.world.level.Explosion;
import net.minecraft.world.level.ServerExplosion;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.Blocks;
import net.minecraft.world.level.block.FireBlock;
import net.minecraft.world.level.block.grower.TreeGrower;
import net.minecraft.world.level.block.piston.PistonBaseBlock;
import net.minecraft.world.level.block.piston.PistonMovingBlockEntity;
import net.minecraft.world.level.gameevent.GameEvent;
import net.minecraft.world.phys.Vec3;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import standin.VanillaBlocks;

/** The mixins, as the real Mixin library has applied them. */
class ChangesTest {
    private static final BlockPos EAST = HERE.offset(1, 0, 0);

    private final List<String> seen = Collections.synchronizedList(new ArrayList<>());
    private Game game;
    private ServerPlayer alex;

    @BeforeEach
    void watch(@TempDir Path folder) {
        game = Game.withoutMod(folder);
        alex = game.join("Alex");
        Guard.arm();
        Changes.watch(game.level, new WorldObserver() {
            @Override
            public void blockChanged(int x, int y, int z, int before, int after, Cause cause, Actor actor) {
                seen.add(x + " " + name(before) + ">" + name(after) + " " + cause
                        + (actor == null ? "" : " " + actor.name()));
            }

            @Override
            public void attribute(int x, int y, int z, Cause cause, Actor actor) {
                seen.add(x + " was " + cause + (actor == null ? "" : " " + actor.name()));
            }

            @Override
            public void explode(Pos centre, float power, Actor actor, List<Pos> crater, Consumer<List<Pos>> breaker) {
                seen.add(centre.x() + " blast of " + power + " " + actor.name());
                breaker.accept(crater);
            }

            @Override
            public void struck(Pos block, Missile kind, double blocksPerTick, Actor actor) {
                seen.add(block.x() + " " + kind + " at " + blocksPerTick + " " + actor.name());
            }

            @Override
            public void chunkLoaded(int chunkX, int chunkZ) {}

            @Override
            public void chunkUnloaded(int chunkX, int chunkZ) {}

            @Override
            public void close() {}
        });
    }

    @AfterEach
    void forget() {
        Changes.forget(game.level);
    }

    private static String name(int state) {
        return Block.stateById(state).getBlock().name.replace("minecraft:", "");
    }

    @Test
    void aPlayersEditsBearTheirName() {
        game.place(alex, HERE, "stone");
        alex.gameMode.destroyBlock(HERE);
        assertEquals(List.of("8 air>stone PLACE Alex", "8 stone>air BREAK Alex"), seen);
    }

    @Test
    void aFenceThatJoinsAPlacedBlockWasNotPlaced() {
        game.generate(EAST, "oak_fence");
        game.place(alex, HERE, "stone");
        assertEquals(List.of("8 air>stone PLACE Alex", "9 oak_fence>oak_fence OTHER Alex"), seen);
    }

    @Test
    void theSecondHalfOfASlabWasPlaced() {
        game.generate(HERE, "oak_slab");
        game.place(alex, HERE, "oak_slab[type=double]");
        assertEquals(List.of("8 oak_slab>oak_slab PLACE Alex"), seen);
    }

    @Test
    void fireAndBlastsAreNamed() {
        game.generate(HERE, "oak_planks");
        game.generate(EAST, "stone");
        ((FireBlock) Blocks.FIRE).burn(game.level, HERE);
        new ServerExplosion(game.level, alex).explode(List.of(EAST));
        assertEquals(List.of("8 oak_planks>air FIRE", "9 blast of 4.0 Alex", "9 stone>air EXPLOSION Alex"), seen);
    }

    @Test
    void aWindChargeOrAWindBurstIsNoBlast() {
        ServerExplosion gust = new ServerExplosion(game.level, alex);
        gust.interaction = Explosion.BlockInteraction.TRIGGER_BLOCK;
        gust.explode(List.of(HERE));
        assertEquals(List.of(), seen);
    }

    @Test
    void aProjectileStrikesWithTheSpeedThatItHadBeforeItStopped() {
        for (Projectile projectile : List.of(
                new ThrownTrident(game.level, Vec3.ZERO),
                new AbstractArrow(game.level, Vec3.ZERO),
                new Projectile(game.level, Vec3.ZERO))) {
            projectile.owner = alex;
            projectile.velocity = new Vec3(3, 0, -4);
            projectile.hit(HERE);
            projectile.hit(null);
        }
        assertEquals(List.of("8 TRIDENT at 5.0 Alex", "8 ARROW at 5.0 Alex", "8 SOFT at 5.0 Alex"), seen);
    }

    @Test
    void bothEndsOfAPistonsMoveAreNamed() {
        game.generate(HERE, "stone");
        new PistonBaseBlock().triggerEvent(null, game.level, HERE, 0, 0);
        PistonMovingBlockEntity.tick(game.level, EAST, null, new PistonMovingBlockEntity(VanillaBlocks.parse("stone")));
        assertEquals(List.of("9 air>moving_piston PISTON", "8 stone>air PISTON", "9 moving_piston>stone PISTON"), seen);
    }

    @Test
    void landingsGrowthAndCommandsAreNamed() {
        new FallingBlockEntity(game.level, HERE, VanillaBlocks.parse("sand")).tick();
        new TreeGrower().growTree(game.level, null, EAST, null, null);
        Commands.executeCommandInContext(alex.createCommandSourceStack(), _ -> game.set(HERE, "dirt"));
        assertEquals(List.of("8 air>sand LANDING", "9 air>oak_log GROWTH", "8 sand>dirt COMMAND Alex"), seen);
    }

    @Test
    void mobsAndModdedToolsAreNamedAfterwards() {
        BlockPos west = new BlockPos(-3, 70, 8);
        game.level.gameEvent(
                GameEvent.BLOCK_DESTROY, west.getCenter(), new GameEvent.Context(new Mob(game.level, Vec3.ZERO)));
        game.level.gameEvent(GameEvent.BLOCK_DESTROY, HERE.getCenter(), new GameEvent.Context(alex));
        game.level.gameEvent(GameEvent.BLOCK_PLACE, HERE.getCenter(), new GameEvent.Context(null));
        assertEquals(List.of("-3 was MOB", "8 was BREAK Alex"), seen);
    }

    @Test
    void aFrostWalkerBuildsNothing() {
        game.generate(HERE, "frosted_ice");
        game.generate(EAST, "ice");
        game.level.gameEvent(GameEvent.BLOCK_PLACE, HERE.getCenter(), new GameEvent.Context(alex));
        game.level.gameEvent(GameEvent.BLOCK_PLACE, EAST.getCenter(), new GameEvent.Context(alex));
        assertEquals(List.of("9 was PLACE Alex"), seen);
    }

    @Test
    void aChangeInsideAnotherComesAfterIt() {
        game.generate(HERE.offset(0, 1, 0), "water");
        game.set(HERE, "sponge");
        assertEquals(List.of("8 air>sponge OTHER", "8 sponge>wet_sponge OTHER"), seen);
    }

    @Test
    void aWriteThatChangesNothingIsNotReported() {
        game.set(HERE, "air");
        // As when another mod cancels the write after Corbel has seen it begin.
        Changes.beforeWrite(game.level.getChunkAt(HERE), HERE);
        game.set(EAST, "stone");
        assertEquals(List.of("9 air>stone OTHER"), seen);
    }

    @Test
    void aCauseEndsWithItsMethodEvenIfThatThrows() {
        assertThrows(
                IllegalStateException.class,
                () -> Commands.executeCommandInContext(alex.createCommandSourceStack(), _ -> {
                    throw new IllegalStateException();
                }));
        game.set(HERE, "stone");
        assertEquals(List.of("8 air>stone OTHER"), seen);
    }

    @Test
    void oneThreadsCauseIsNotAnothers() {
        Commands.executeCommandInContext(
                alex.createCommandSourceStack(),
                _ -> CompletableFuture.runAsync(() -> game.set(HERE, "stone")).join());
        assertEquals(List.of("8 air>stone OTHER"), seen);
    }

    @Test
    void corbelsOwnChangesTakeNoCauseFromTheCommandThatAskedForThem() {
        Commands.executeCommandInContext(
                alex.createCommandSourceStack(), _ -> game.world().place(Game.pos(HERE), Game.id("stone"), null));
        assertEquals(List.of("8 air>stone OTHER"), seen);
    }

    @Test
    void aLevelThatIsNotTheServersIsIgnored() {
        new ServerLevel(game.server, "mod:preview").setBlock(HERE, VanillaBlocks.parse("stone"), Block.UPDATE_ALL);
        assertEquals(List.of(), seen);
    }
}
