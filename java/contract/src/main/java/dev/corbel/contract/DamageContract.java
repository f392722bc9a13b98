package dev.corbel.contract;

import static dev.corbel.contract.Stage.AIR;
import static dev.corbel.contract.Stage.BRICKS;
import static dev.corbel.contract.Stage.FLOOR_Y;
import static dev.corbel.contract.Stage.PLANKS;
import static dev.corbel.contract.Stage.words;
import static dev.corbel.world.Geometry.offset;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.protocol.Pos;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What blasts, projectiles, fire, weight and weather do on every host. A host's tests extend it. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields before each test.
public abstract class DamageContract extends Contract<DamageDriver> {
    private static final String STONE = "minecraft:stone";
    private static final String GLASS = "minecraft:glass";
    private static final String CHEST = "minecraft:chest";
    private static final String FIRE = "minecraft:fire";
    /** On the floor, near the player. */
    private static final Pos SPOT = new Pos(8, FLOOR_Y + 1, 8);
    /** The middle of the footbridge's deck. */
    private static final Pos MIDSPAN = offset(SPOT, 0, 3, 0);

    private static final int HALF_SPAN = 9;
    /** Long enough for a round of the live loads, its answer and the load model's. */
    private static final int ROUND_TICKS = 30;

    @Test
    final void aBlastBreaksWhatIsNearAndCracksWhatIsFurtherButNothingInAClaim() {
        Pos near = offset(SPOT, 2, 0, 0);
        Pos far = offset(SPOT, 0, 0, 4);
        List<Pos> claimed = List.of(offset(SPOT, -2, 0, 1), offset(SPOT, 1, 0, -4));
        List.of(near, far).forEach(pos -> stage.place(pos, STONE));
        claimed.forEach(pos -> stage.place(pos, STONE));
        claimed.forEach(game::claim);
        game.set(SPOT, STONE);
        stage.settle();
        game.detonate(SPOT);
        stage.settle();
        assertEquals(AIR, game.blockAt(near));
        assertEquals(Map.of(far, 6), game.cracks());
        claimed.forEach(pos -> assertEquals(STONE, game.blockAt(pos)));
        assertTrue(inspect(far).contains("damaged by an explosion"));
        stage.command("why " + words(near), "a blast of power 4");
    }

    @Test
    final void arrowsShatterGlassLongBeforeTheyDegradeStone() {
        Pos pane = offset(SPOT, 2, 0, 0);
        stage.place(SPOT, STONE);
        stage.place(pane, GLASS);
        shoot(pane, 3);
        shoot(SPOT, 3);
        assertEquals(List.of(AIR, STONE), List.of(game.blockAt(pane), game.blockAt(SPOT)));
        assertEquals(Map.of(SPOT, 0), game.cracks());
        stage.command("why " + words(pane), "set off by a projectile");
        shoot(SPOT, 15);
        assertEquals("minecraft:cobblestone", game.blockAt(SPOT));
        assertEquals(Map.of(), game.cracks());
    }

    @Test
    final void cracksOutlastARestartAndAreShownToWhoeverComesThen() {
        stage.place(SPOT, GLASS);
        shoot(SPOT, 2);
        Map<Pos, Integer> before = Map.copyOf(game.cracks());
        assertEquals(Set.of(SPOT), before.keySet());
        restart();
        stage.tickUntil("the cracks again", () -> game.cracks().equals(before));
        assertTrue(inspect(SPOT).contains("damaged by a projectile"));
    }

    @Test
    final void whatFallsOnAClaimCracksOnlyTheBlockBesideIt() {
        Pos free = offset(SPOT, 1, 0, 0);
        Pos claimed = offset(SPOT, 2, 0, 0);
        IntStream.range(0, 8).forEach(y -> game.place(offset(SPOT, -1, y, 0), BRICKS));
        IntStream.range(0, 3).forEach(x -> game.place(offset(SPOT, x, 7, 0), BRICKS));
        List.of(free, claimed).forEach(pos -> stage.place(pos, STONE));
        game.claim(claimed);
        game.dig(offset(SPOT, 0, 7, 0));
        assertEquals(2, stage.settle().removed());
        assertEquals(Set.of(free), game.cracks().keySet());
        assertTrue(inspect(free).contains("damaged by a falling block"));
        assertFalse(inspect(claimed).contains("Damage"));
    }

    @Test
    final void aFireCharsAPostAndGoesOnAfterARestartUntilTheStoneOnItFalls() {
        Pos top = offset(SPOT, 0, 1, 0);
        stage.place(SPOT, PLANKS);
        stage.place(top, STONE);
        game.set(offset(SPOT, 1, 0, 0), FIRE);
        stage.tickUntil("the post charring", () -> game.cracks().containsKey(SPOT));
        assertTrue(inspect(SPOT).contains("damaged by heat"));
        restart();
        assertEquals(STONE, game.blockAt(top));
        stage.tickUntil("the stone falling", () -> game.blockAt(top).equals(AIR));
        stage.settle();
        stage.command("why " + words(top), "a fire");
    }

    @Test
    final void aFootbridgeHoldsOneGolemAndFailsUnderTen() {
        buildFootbridge();
        game.addGolem(offset(MIDSPAN, 0, 1, 0));
        stage.tick(2 * ROUND_TICKS);
        assertEquals(0, stage.census().removed());
        assertTrue(inspect(MIDSPAN).contains("press on it with 66"));
        IntStream.range(1, 10).forEach(i -> game.addGolem(offset(MIDSPAN, i % 5 - 2, 1, 0)));
        awaitCollapse("the weight of players or mobs");
    }

    @Test
    final void aFootbridgeHoldsEmptyChestsAndFailsOnceTheyAreFull() {
        buildFootbridge();
        List<Pos> chests = IntStream.range(0, 8)
                .mapToObj(i -> offset(MIDSPAN, i / 2 * 2 - 3, 1 + i % 2, 0))
                .toList();
        chests.forEach(pos -> stage.place(pos, CHEST));
        stage.tick(2 * ROUND_TICKS);
        assertEquals(0, stage.census().removed());
        chests.forEach(pos -> fill(pos, 27));
        awaitCollapse("the weight in a container");
    }

    @Test
    final void snowAndContentsStillWeighAfterARestart() {
        Pos chest = offset(SPOT, 2, 0, 0);
        stage.place(SPOT, PLANKS);
        stage.place(chest, CHEST);
        game.set(offset(SPOT, 0, 1, 0), "minecraft:snow[layers=5]");
        fill(chest, 10);
        stage.tick(ROUND_TICKS);
        restart();
        assertTrue(inspect(SPOT).contains("100 kg of snow"));
        assertTrue(inspect(chest).contains("200 kg of items"));
    }

    @Test
    final void rainWeakensARoofOnlyIfThatIsSwitchedOnAndOnlyWhileItLasts() throws IOException {
        stage.place(SPOT, PLANKS);
        game.setRaining(true);
        assertShareAfterAWhile("100%");
        Files.writeString(config(), "{\"damage\": {\"weather\": {\"enabled\": true}}}");
        restart();
        game.setRaining(true);
        assertShareAfterAWhile("95%");
        game.setRaining(false);
        assertShareAfterAWhile("100%");
    }

    private void assertShareAfterAWhile(String share) {
        stage.tick(3 * ROUND_TICKS);
        String report = inspect(SPOT);
        assertTrue(report.contains("leave it " + share), report);
    }

    /** Between two natural abutments. */
    private void buildFootbridge() {
        for (int y = SPOT.y(); y <= MIDSPAN.y(); y++) {
            game.set(new Pos(SPOT.x() - HALF_SPAN - 1, y, SPOT.z()), STONE);
            game.set(new Pos(SPOT.x() + HALF_SPAN + 1, y, SPOT.z()), STONE);
        }
        stage.settle();
        IntStream.rangeClosed(-HALF_SPAN, HALF_SPAN).forEach(x -> game.place(offset(MIDSPAN, x, 0, 0), PLANKS));
        assertEquals(0, stage.settle().removed());
    }

    private void awaitCollapse(String cause) {
        stage.tickUntil("the deck falling", () -> game.blockAt(MIDSPAN).equals(AIR));
        stage.settle();
        stage.command("why " + words(MIDSPAN), cause);
    }

    private void fill(Pos container, int stackCount) {
        IntStream.range(0, stackCount).forEach(_ -> game.stock(container, "minecraft:diamond", 64));
    }

    private void shoot(Pos block, int count) {
        for (int i = 0; i < count; i++) {
            game.shoot(block);
            stage.tick(8);
        }
        stage.settle();
    }

    private void restart() {
        game.stop();
        stage.start();
        stage.settle();
    }

    /** The whole report, whose last line is the temperature. */
    private String inspect(Pos pos) {
        int seen = game.chat().size();
        stage.command("inspect " + words(pos), false, "°C");
        return String.join("\n", game.chat().subList(seen, game.chat().size()));
    }
}
