package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.Zone;
import dev.corbel.protocol.ZoneKind;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists the zones of the sender's dimension. */
final class ZoneListCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("zone list");
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        call.control((out, request) -> Events.Control.ask(out, level.number(), request), controlled -> {
            if (controlled.zones().isEmpty()) {
                call.say(Tone.PLAIN, "zone.none");
            }
            controlled.zones().forEach(zone -> describe(call, zone));
        });
    }

    static void describe(Call call, Zone zone) {
        String parts = Stream.of(
                        zone.structures() ? "part.structures" : "",
                        zone.caveIns() ? "part.cave_ins" : "",
                        zone.storms() ? "part.tornado" : "")
                .filter(key -> !key.isEmpty())
                .map(call.messages()::plain)
                .collect(Collectors.joining(", "));
        call.say(
                Tone.PLAIN,
                zone.kind() == ZoneKind.ONLY ? "zone.only" : "zone.never",
                zone.name(),
                zone.bounds().min(),
                zone.bounds().max(),
                parts);
    }
}
