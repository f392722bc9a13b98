package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.StormAction;
import dev.corbel.protocol.StormReport;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;

/** Lists the tornadoes of the sender's dimension. */
final class TornadoListCommand implements Command {
    @Override
    public Syntax syntax() {
        return Syntax.forOperators("tornado list");
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        call.ask(
                (out, request) -> Events.Storm.list(out, level.number(), request), StormAction.Listed.class, listed -> {
                    if (listed.storms().isEmpty()) {
                        call.say(Tone.PLAIN, "tornado.none");
                    }
                    listed.storms().forEach(storm -> describe(call, storm));
                });
    }

    private static void describe(Call call, StormReport storm) {
        call.say(
                Tone.PLAIN,
                "tornado.listed",
                storm.storm(),
                storm.rating(),
                Geometry.cell(storm.at()),
                call.messages().compass(storm.headingDeg()),
                Math.round(storm.windMS()),
                Math.round(storm.remainingS()),
                storm.tornCount(),
                new Messages.Link(call.messages().plain("click.stop"), "/corbel tornado stop " + storm.storm()));
    }
}
