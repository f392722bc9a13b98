package dev.corbel.command;

import dev.corbel.host.HostPlayer;
import dev.corbel.host.HostWorld;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StormAction;
import dev.corbel.protocol.Vec3;
import dev.corbel.text.Tone;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import org.jspecify.annotations.Nullable;

/** Starts a tornado. Without a place it forms ahead of the player, and without a heading it moves away from them. */
final class TornadoSummonCommand implements Command {
    private static final double AHEAD_BLOCKS = 48;
    private static final double EAST_DEG = 90;
    private static final Parameter<Integer> RATING = Parameters.rating("EF0..EF5");
    private static final Parameter<Parameters.Column> PLACE =
            Parameters.column("x z").optional();
    private static final Parameter<Double> HEADING =
            Parameters.heading("heading").optional();
    private static final Parameter<Integer> LIFETIME =
            Parameters.integer("seconds", 1, 3600, "60", "180").optional();

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("tornado summon", RATING, PLACE, HEADING, LIFETIME);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        HostPlayer player = call.sender().player();
        double facingDeg = player == null ? EAST_DEG : Math.floorMod(Math.round(player.yawDeg()) + 180, 360);
        Parameters.Column place = call.find(PLACE).orElse(null);
        Vec3 at = ground(level, place == null ? ahead(call.sender().position(), facingDeg) : place);
        int rating = call.get(RATING);
        double headingDeg = call.find(HEADING).orElse(facingDeg);
        double lifetimeS = call.find(LIFETIME).orElse(0);
        int actor = call.supervisor().levels().actors().numberOf(player);
        call.ask(
                (out, request) ->
                        Events.Storm.summon(out, level.number(), request, rating, at, headingDeg, lifetimeS, actor),
                StormAction.Summoned.class,
                summoned -> {
                    if (summoned.storm() == 0) {
                        call.say(Tone.BAD, "tornado.refused");
                    } else {
                        String heading = call.messages().compass(headingDeg);
                        call.say(Tone.GOOD, "tornado.summoned", summoned.storm(), rating, Geometry.cell(at), heading);
                    }
                });
    }

    private static Parameters.Column ahead(@Nullable Vec3 origin, double bearingDeg) throws Refusal {
        if (origin == null) {
            throw new Refusal("tornado.nowhere");
        }
        double bearing = Math.toRadians(bearingDeg);
        return new Parameters.Column(
                origin.x() + AHEAD_BLOCKS * Math.sin(bearing), origin.z() - AHEAD_BLOCKS * Math.cos(bearing));
    }

    /** On top of the highest block, or at sea level where the chunk is not loaded. The storm then finds its own way. */
    private static Vec3 ground(Level level, Parameters.Column place) {
        HostWorld world = level.world();
        Pos cell = Geometry.cell(new Vec3(place.x(), 64, place.z()));
        for (int y = world.maxY(); y >= world.minY(); y--) {
            if (world.stateAt(new Pos(cell.x(), y, cell.z())) > 0) {
                return new Vec3(place.x(), y + 1, place.z());
            }
        }
        return new Vec3(place.x(), level.clamp(cell).y(), place.z());
    }
}
