package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.StormAction;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;

/** Turns one tornado. */
final class TornadoSteerCommand implements Command {
    private static final Parameter<Integer> STORM = Parameters.integer("number", 1, Integer.MAX_VALUE);
    private static final Parameter<Double> HEADING = Parameters.heading("heading");

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("tornado steer", STORM, HEADING);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        int storm = call.get(STORM);
        double headingDeg = call.get(HEADING);
        call.ask(
                (out, request) -> Events.Storm.steer(out, level.number(), request, storm, headingDeg),
                StormAction.Obeyed.class,
                obeyed -> {
                    if (obeyed.count() == 0) {
                        call.say(Tone.BAD, "tornado.missing", storm);
                    } else {
                        call.say(
                                Tone.GOOD,
                                "tornado.steered",
                                storm,
                                call.messages().compass(headingDeg));
                    }
                });
    }
}
