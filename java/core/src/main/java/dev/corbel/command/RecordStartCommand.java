package dev.corbel.command;

import dev.corbel.protocol.ControlAction;
import dev.corbel.protocol.Events;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;

/** Starts a recording, to attach to a bug report. */
final class RecordStartCommand implements Command {
    private static final Parameter<String> NAME = Parameters.name("name");

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("record start", NAME);
    }

    @Override
    public void run(Call call) throws Refusal {
        String name = call.get(NAME);
        call.ask(
                (out, request) -> Events.Control.record(out, 0, request, name),
                ControlAction.Recording.class,
                recording -> report(call, recording));
    }

    static void report(Call call, ControlAction.Recording recording) {
        if (!recording.fault().isEmpty()) {
            call.say(Tone.BAD, "record.fault", recording.fault());
        } else if (recording.isRunning()) {
            call.say(Tone.GOOD, "record.started", recording.file(), Messages.Link.to("record stop"));
        } else {
            call.say(Tone.GOOD, "record.ended", recording.tickCount(), recording.file());
        }
    }
}
