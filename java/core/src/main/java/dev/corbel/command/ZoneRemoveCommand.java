package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;

/** Removes a zone, once the sender has confirmed it. */
final class ZoneRemoveCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("zone remove", Parameters.ZONE);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        String name = call.get(Parameters.ZONE);
        call.confirm(
                confirmed -> confirmed.control(
                        (out, request) -> Events.Control.removeZone(out, level.number(), request, name),
                        controlled -> confirmed.say(
                                controlled.hasChanged() ? Tone.GOOD : Tone.BAD,
                                controlled.hasChanged() ? "zone.removed" : "zone.unknown",
                                name)),
                "zone.ask",
                name);
    }
}
