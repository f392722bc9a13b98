package dev.corbel.contract;

import static dev.corbel.contract.Stage.AIR;
import static dev.corbel.contract.Stage.FLOOR_Y;
import static dev.corbel.contract.Stage.FOOT;
import static dev.corbel.contract.Stage.PLANKS;
import static dev.corbel.contract.Stage.TIP;
import static dev.corbel.world.Geometry.offset;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.protocol.Census;
import dev.corbel.protocol.Pos;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Storms and cave-ins, and what they do to whoever is there, on every host. A host's tests extend it. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields before each test.
public abstract class NatureContract extends Contract<Driver> {
    private static final String STONE = "minecraft:stone";

    /** An entity that stays where it is until it is pushed. */
    protected interface Body {
        /** In blocks a tick, as its client would have it. */
        double upwardSpeed();

        boolean isPushed();

        boolean isHurt();
    }

    protected abstract Body addAnimal(Pos cell);

    protected abstract Body player();

    @Override
    final void fillFolder() throws IOException {
        Files.createDirectories(config().getParent());
        // The embedded server has no mobs of its own, and counts a test's among the others.
        Files.writeString(config(), "{\"tornado\": {\"warningSeconds\": 2, \"entities\": {\"others\": true}}}");
    }

    @Test
    final void aStormWarnsAndThenLiftsAPlayer() {
        Body player = player();
        summon("EF5");
        stage.tickUntil("a warning", () -> !game.actionBar().isEmpty());
        assertTrue(game.actionBar().getFirst().contains("Tornado! EF5"), game.actionBar()::toString);
        assertFalse(player.isPushed());
        stage.tickUntil("the player lifted", () -> player.upwardSpeed() > 0);
    }

    @Test
    final void aStormLeavesAClaimItsAnimalAndItsBlocks() {
        Pos pen = new Pos(6, FLOOR_Y + 1, 12);
        Pos shed = offset(pen, 0, 0, 3);
        Pos unclaimed = offset(shed, 2, 0, 0);
        game.set(shed, PLANKS);
        game.set(unclaimed, PLANKS);
        game.claim(pen);
        game.claim(shed);
        Body claimed = addAnimal(pen);
        Body free = addAnimal(offset(pen, 2, 0, 0));
        summon("EF5");
        stage.tickUntil("the free animal lifted", () -> free.upwardSpeed() > 0);
        stage.tickUntil("the storm's end", () -> {
            assertFalse(claimed.isPushed() || claimed.isHurt());
            return stage.census().storms() == 0;
        });
        assertEquals(List.of(PLANKS, AIR), List.of(game.blockAt(shed), game.blockAt(unclaimed)));
    }

    @Test
    final void aStormThrowsWhatItTakesLoadsNoChunkAndIsInTheHistory() {
        stage.buildGallows();
        int loadedCount = game.loadedChunkCount();
        summon("EF5");
        stage.tickUntil("debris in the air", () -> game.pictureCount() > 0);
        Census census = stage.settle();
        assertEquals(AIR, game.blockAt(TIP));
        assertEquals(census.removed(), census.landed() + census.dropped() + census.destroyed());
        assertEquals(List.of(0, loadedCount), List.of(game.pictureCount(), game.loadedChunkCount()));
        stage.command("history", "tornado");
    }

    @Test
    final void aWideRoomCavesInOnWhoeverIsInIt() {
        for (int x = -4; x <= 19; x++) {
            for (int z = -4; z <= 19; z++) {
                for (int y = 1; y <= 7; y++) {
                    game.set(new Pos(x, FLOOR_Y + y, z), STONE);
                }
            }
        }
        assertEquals(0, stage.settle().removed());
        for (int x = -2; x <= 17; x++) {
            for (int z = -2; z <= 17; z++) {
                for (int y = 1; y <= 4; y++) {
                    game.dig(new Pos(x, FLOOR_Y + y, z));
                }
            }
        }
        Body miner = addAnimal(FOOT);
        Census census = stage.settle();
        assertTrue(census.landed() > 0, census::toString);
        assertEquals(census.removed(), census.landed() + census.dropped() + census.destroyed());
        assertTrue(miner.isHurt());
        stage.command("why", false, "set off by a block broken by ");
    }

    private void summon(String rating) {
        stage.command("tornado summon " + rating + " -6 8 east 15", "is forming");
    }
}
