package dev.corbel.command;

import dev.corbel.files.Recordings;
import dev.corbel.protocol.ControlAction;
import dev.corbel.protocol.Events;
import dev.corbel.text.Tone;
import java.util.Locale;

/** Runs a recording again beside the server, and says whether it comes out the same. It changes no block. */
final class ReplayCommand implements Command {
    private static final Parameter<String> NAME = Parameters.name("name")
            .completedBy((call, _) -> Recordings.in(call.supervisor().storeFolder()).stream()
                    .map(Recordings.Recording::name)
                    .toList());

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("replay", NAME);
    }

    @Override
    public void run(Call call) throws Refusal {
        String name = call.get(NAME);
        call.ask(
                (out, request) -> Events.Control.replay(out, 0, request, name),
                ControlAction.Replayed.class,
                replayed -> {
                    if (replayed.fault().isEmpty()) {
                        call.say(
                                Tone.GOOD,
                                "replay.same",
                                replayed.tickCount(),
                                String.format(Locale.ROOT, "%016x", replayed.hash()));
                    } else {
                        call.say(Tone.BAD, "replay.fault", name, replayed.fault());
                    }
                });
    }
}
