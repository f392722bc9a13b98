package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.StormAction;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;
import java.util.ArrayList;
import java.util.List;

/** Ends one tornado of the sender's dimension, or every tornado on the server. */
final class TornadoStopCommand implements Command {
    private static final int ALL = 0;
    private static final Parameter<Integer> STORM =
            Parameters.integer("number", 1, Integer.MAX_VALUE).optional();

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("tornado stop", STORM);
    }

    @Override
    public void run(Call call) throws Refusal {
        int storm = call.find(STORM).orElse(ALL);
        List<Level> levels =
                storm == ALL ? List.copyOf(call.supervisor().levels().all()) : List.of(call.level());
        List<Integer> counts = new ArrayList<>();
        for (Level level : levels) {
            call.ask(
                    (out, request) -> Events.Storm.stop(out, level.number(), request, storm),
                    StormAction.Obeyed.class,
                    obeyed -> {
                        counts.add(obeyed.count());
                        if (counts.size() == levels.size()) {
                            report(
                                    call,
                                    storm,
                                    counts.stream().mapToInt(Integer::intValue).sum());
                        }
                    });
        }
    }

    private static void report(Call call, int storm, int count) {
        if (count > 0) {
            call.say(Tone.GOOD, "tornado.stopped", count);
        } else if (storm == ALL) {
            call.say(Tone.PLAIN, "tornado.none");
        } else {
            call.say(Tone.BAD, "tornado.missing", storm);
        }
    }
}
