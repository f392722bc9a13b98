package dev.corbel.show;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.fake.FakeBlocks;
import dev.corbel.fake.FakePlayer;
import dev.corbel.fake.FakeWorld;
import dev.corbel.host.Display;
import dev.corbel.protocol.FlightAction;
import dev.corbel.protocol.Part;
import dev.corbel.protocol.Particle;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Pose;
import dev.corbel.protocol.ShowAction;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class ShowTest {
    private static final Vec3 ORIGIN = new Vec3(0, 0, 0);
    private static final Vec3 FAR_AWAY = new Vec3(300, 0, 0);
    private static final int CAP = 100;

    private final FakeWorld world = new FakeWorld();
    private final Levels levels = new Levels(new EventBuffer(), _ -> {});
    private final Level level = levels.open(world);
    private final Pictures pictures = new Pictures();
    private final Cracks cracks = new Cracks(level);

    private FakePlayer join(Vec3 at) {
        FakePlayer player = new FakePlayer();
        player.at = at;
        world.players.add(player);
        return player;
    }

    private void tick(int count, Deadline deadline) {
        for (int i = 0; i < count; i++) {
            levels.beginTick();
            pictures.draw(CAP, deadline);
            cracks.send(deadline);
        }
    }

    private void show(long picture, int blockCount, Vec3 at) {
        pictures.accept(
                level,
                new FlightAction.Show(0, picture, Collections.nCopies(blockCount, new Part(ORIGIN, 1)), upright(at)));
    }

    private static Pose upright(Vec3 at) {
        return new Pose(at, 0, 0, 0, 1);
    }

    @Test
    void aBlockTurnsAboutThePiecesOrigin() {
        float half = (float) Math.sqrt(0.5);
        // A quarter turn about z takes the block's lowest corner from (-0.5, 9.5, -0.5) to (-9.5, -0.5, -0.5).
        Display.Transform turned = Pictures.transform(
                new Pose(new Vec3(100, 0, 0), 0, 0, half, half), new Vec3(0, 10, 0), new Vec3(100, 10, 0));
        assertArrayEquals(
                new float[] {-9.5f, -10.5f, -0.5f, half},
                new float[] {turned.x(), turned.y(), turned.z(), turned.turnZ()},
                1e-5f);
    }

    @Test
    void picturesStayWithinTheCapAndUnseenPiecesTakeNoneOfIt() {
        FakePlayer player = join(ORIGIN);
        show(0, 1000, FAR_AWAY);
        IntStream.rangeClosed(1, 10).forEach(picture -> show(picture, 1000, ORIGIN));
        tick(20, Deadline.NEVER);
        assertEquals(CAP, player.displays.size());
        IntStream.rangeClosed(1, 10).forEach(picture -> pictures.accept(new FlightAction.Hide(0, picture)));
        tick(1, Deadline.NEVER);
        assertEquals(List.of(0, 0), List.of(player.displays.size(), pictures.drawnCount()));
    }

    @Test
    void everyBlockCatchesUpHoweverShortTheBudget() {
        FakePlayer player = join(ORIGIN);
        show(1, 10, ORIGIN);
        tick(10, () -> true);
        pictures.accept(new FlightAction.Move(0, 1, upright(new Vec3(0, -5, 0))));
        tick(10, () -> true);
        assertEquals(
                Collections.nCopies(10, -5.5f),
                player.displays.values().stream().map(Display.Transform::y).toList());
    }

    @Test
    void whoArrivesLateSeesPicturesAndCracksAndWhoLeavesDoesNot() {
        Pos cracked = new Pos(1, 1, 1);
        FakePlayer early = join(ORIGIN);
        show(1, 3, ORIGIN);
        cracks.accept(new ShowAction.Crack(0, cracked, 10));
        tick(5, Deadline.NEVER);
        FakePlayer late = join(ORIGIN);
        early.at = FAR_AWAY;
        tick(20, Deadline.NEVER);
        assertEquals(List.of(3, Map.of(cracked, 9)), List.of(late.displays.size(), late.cracks));
        assertEquals(List.of(0, Map.of()), List.of(early.displays.size(), early.cracks));

        // A client forgets a crack by itself after 400 ticks.
        late.cracks.clear();
        tick(350, Deadline.NEVER);
        assertEquals(Map.of(cracked, 9), late.cracks);
        cracks.accept(new ShowAction.Crack(0, cracked, 0));
        tick(1, Deadline.NEVER);
        assertEquals(Map.of(), late.cracks);
    }

    @Test
    void aGreatFireElsewhereWipesOutNoCrackOfAHome() {
        Pos home = new Pos(1, 1, 1);
        cracks.accept(new ShowAction.Crack(0, home, 5));
        for (int i = 0; i < 10_000; i++) {
            cracks.accept(new ShowAction.Crack(0, new Pos(300 + i % 100, 1, i / 100), 5));
        }
        FakePlayer player = join(ORIGIN);
        tick(1, Deadline.NEVER);
        assertEquals(Map.of(home, 4), player.cracks);
    }

    @Test
    void effectsReachThoseInRangeWithinTheirCapAndAreNotSavedUp() {
        FakePlayer near = join(ORIGIN);
        FakePlayer far = join(FAR_AWAY);
        Effects effects = new Effects(FakeBlocks.TABLE);
        IntStream.range(0, 500).forEach(_ -> effects.shatter(level, new Pos(0, 0, 0), 1));
        effects.accept(level, new ShowAction.Particles(0, Particle.CLOUD, 0, ORIGIN, ORIGIN, 0, 1, true));
        effects.send(levels, 16, Deadline.NEVER);
        effects.send(levels, 16, Deadline.NEVER);
        assertEquals(16, near.effects.size());
        assertTrue(near.effects.containsAll(List.of("minecraft:block", "minecraft:block.stone.break")));
        assertEquals(List.of("minecraft:cloud"), far.effects);
    }
}
