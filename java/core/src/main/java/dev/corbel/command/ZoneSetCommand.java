package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.Zone;
import dev.corbel.protocol.ZoneKind;
import dev.corbel.text.Tone;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;

/** Makes or replaces a zone. */
final class ZoneSetCommand implements Command {

    private static final Parameter<String> KIND = Parameters.choice("never", "only");

    private static final Parameter<String> PART =
            Parameters.choice("all", "structures", "caveins", "tornado").optional();

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("zone set", Parameters.ZONE, KIND, Parameters.FROM, Parameters.TO, PART);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        String part = call.find(PART).orElse("all");
        boolean isAll = part.equals("all");
        Zone zone = new Zone(
                call.get(Parameters.ZONE),
                Geometry.between(call.get(Parameters.FROM), call.get(Parameters.TO)),
                call.get(KIND).equals("only") ? ZoneKind.ONLY : ZoneKind.NEVER,
                isAll || part.equals("structures"),
                isAll || part.equals("caveins"),
                isAll || part.equals("tornado"));
        call.control((out, request) -> Events.Control.setZone(out, level.number(), request, zone), controlled -> {
            if (controlled.hasChanged()) {
                ZoneListCommand.describe(call, zone);
            } else {
                call.say(Tone.BAD, "zone.full", controlled.zones().size());
            }
        });
    }
}
