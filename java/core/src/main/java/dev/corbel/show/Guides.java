package dev.corbel.show;

import dev.corbel.bridge.Deadline;
import dev.corbel.host.HostPlayer;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.ArrayList;
import java.util.List;

/** What players have asked to be shown continuously. Each ends when its player leaves, dies or changes dimension. */
public final class Guides {
    private static final int MAX_COUNT = 64;
    /** One that is forgotten stops costing the server after ten minutes. */
    private static final int LIFETIME_TICKS = 12_000;

    private final List<Running> running = new ArrayList<>();
    private long tick;

    /** One kind of help for one player. */
    public interface Guide {
        void tick(long tick, Deadline deadline);

        void end();
    }

    private record Running(Level level, HostPlayer player, Guide guide, long startTick) {}

    /** Ends the player's guide of that kind. False if there was none. */
    public boolean end(HostPlayer player, Class<? extends Guide> kind) {
        return running.removeIf(own -> own.player().equals(player) && kind.isInstance(own.guide()) && finish(own));
    }

    /** False if too many are running. */
    public boolean start(Level level, HostPlayer player, Guide guide) {
        return running.size() < MAX_COUNT && running.add(new Running(level, player, guide, tick));
    }

    public void tick(Levels levels, Deadline deadline) {
        tick++;
        running.removeIf(own -> (tick - own.startTick() > LIFETIME_TICKS || !isPresent(own, levels)) && finish(own));
        for (int turn = 0; turn < running.size() && (turn == 0 || !deadline.hasPassed()); turn++) {
            running.get((int) ((tick + turn) % running.size())).guide().tick(tick, deadline);
        }
    }

    public void clear(Level level) {
        running.removeIf(own -> own.level().equals(level) && finish(own));
    }

    private static boolean isPresent(Running own, Levels levels) {
        return levels.all().contains(own.level())
                && own.level().viewers().stream()
                        .anyMatch(viewer -> viewer.player().equals(own.player()));
    }

    private static boolean finish(Running own) {
        own.guide().end();
        return true;
    }
}
