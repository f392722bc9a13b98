package dev.corbel.show;

import dev.corbel.bridge.Deadline;
import dev.corbel.host.BlockFacts;
import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.Particle;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.ShowAction;
import dev.corbel.protocol.Sound;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One tick's particles and sounds. What a player's cap or the tick's budget has no room for is left out. */
public final class Effects {
    private static final int MAX_COUNT_PER_LEVEL = 1024;
    private static final double NEAR_BLOCKS = 32;
    private static final double FAR_BLOCKS = 512;
    private static final double BLOCKS_PER_VOLUME = 16;
    private static final Vec3 SHATTER_SPREAD = new Vec3(0.25, 0.25, 0.25);

    private final BlockTable table;
    private final Map<Level, Pending> pending = new HashMap<>();
    private int turn;

    private record Effect(Vec3 at, double range, Consumer<HostPlayer> send) {}

    private record Pending(List<Effect> sounds, List<Effect> particles) {}

    public Effects(BlockTable table) {
        this.table = table;
    }

    public void accept(Level level, ShowAction.Particles burst) {
        String id = switch (burst.kind()) {
            case DUST -> "minecraft:falling_dust";
            case CHIPS -> "minecraft:block";
            case CLOUD -> "minecraft:cloud";
            case SMOKE -> "minecraft:campfire_cosy_smoke";
        };
        boolean takesState = burst.kind() == Particle.DUST || burst.kind() == Particle.CHIPS;
        int state = takesState ? burst.state() : HostPlayer.NO_STATE;
        Consumer<HostPlayer> send = player ->
                player.showParticles(id, state, burst.at(), burst.spread(), burst.speed(), burst.count(), burst.far());
        add(pendingIn(level).particles(), new Effect(burst.at(), burst.far() ? FAR_BLOCKS : NEAR_BLOCKS, send));
    }

    public void accept(Level level, ShowAction.Play play) {
        BlockFacts block = table.block(play.state());
        boolean isWood = block.burnable() && block.breakSound().contains("wood");
        String id = switch (play.sound()) {
            case CREAK -> isWood ? "minecraft:block.wooden_door.open" : "minecraft:block.grindstone.use";
            case SNAP -> isWood ? "minecraft:entity.zombie.break_wooden_door" : block.breakSound();
            case THUD -> block.breakSound();
            case CRASH -> "minecraft:item.mace.smash_ground_heavy";
            case ROAR -> "minecraft:item.elytra.flying";
        };
        Consumer<HostPlayer> send =
                player -> player.playSound(id, play.sound() == Sound.ROAR, play.at(), play.volume(), play.pitch());
        add(pendingIn(level).sounds(), new Effect(play.at(), BLOCKS_PER_VOLUME * Math.max(1, play.volume()), send));
    }

    /** The look and sound of a block that is broken where it stands. */
    public void shatter(Level level, Pos pos, int state) {
        Vec3 at = Geometry.centre(pos);
        accept(
                level,
                new ShowAction.Particles(level.number(), Particle.CHIPS, state, at, SHATTER_SPREAD, 0, 12, false));
        accept(level, new ShowAction.Play(level.number(), Sound.THUD, state, at, 1, 0.8f));
    }

    public void send(Levels levels, int capPerPlayer, Deadline deadline) {
        if (pending.isEmpty()) {
            return;
        }
        turn = (turn + 1) & 0xffff;
        for (Level level : levels.all()) {
            Pending effects = pending.get(level);
            List<Level.Viewer> viewers = effects == null ? List.of() : level.viewers();
            // Whoever is last when time runs out is not last in the next tick.
            for (int i = 0; effects != null && i < viewers.size() && (i == 0 || !deadline.hasPassed()); i++) {
                sendTo(viewers.get((i + turn) % viewers.size()), effects, capPerPlayer);
            }
        }
        pending.clear();
    }

    private void sendTo(Level.Viewer viewer, Pending effects, int cap) {
        List<Effect> sounds = inRange(effects.sounds(), viewer);
        List<Effect> particles = inRange(effects.particles(), viewer);
        // More sounds than this at once are only noise.
        int soundCount = Math.min(sounds.size(), Math.ceilDiv(cap, 8));
        sendSample(sounds, soundCount, viewer.player());
        sendSample(particles, Math.min(particles.size(), cap - soundCount), viewer.player());
    }

    /** Spread evenly through the list, so that a thinned funnel keeps its shape. */
    private void sendSample(List<Effect> effects, int count, HostPlayer player) {
        for (int i = 0; i < count; i++) {
            effects.get((i * effects.size() / count + turn) % effects.size())
                    .send()
                    .accept(player);
        }
    }

    private static List<Effect> inRange(List<Effect> effects, Level.Viewer viewer) {
        List<Effect> near = new ArrayList<>();
        for (Effect effect : effects) {
            if (Geometry.isWithin(effect.at(), viewer.at(), effect.range())) {
                near.add(effect);
            }
        }
        return near;
    }

    private Pending pendingIn(Level level) {
        return pending.computeIfAbsent(level, _ -> new Pending(new ArrayList<>(), new ArrayList<>()));
    }

    private static void add(List<Effect> effects, Effect effect) {
        if (effects.size() < MAX_COUNT_PER_LEVEL) {
            effects.add(effect);
        }
    }
}
