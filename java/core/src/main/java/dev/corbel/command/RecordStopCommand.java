package dev.corbel.command;

import dev.corbel.protocol.ControlAction;
import dev.corbel.protocol.Events;

/** Ends the recording. */
final class RecordStopCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("record stop");
    }

    @Override
    public void run(Call call) throws Refusal {
        call.ask(
                (out, request) -> Events.Control.endRecording(out, 0, request),
                ControlAction.Recording.class,
                recording -> RecordStartCommand.report(call, recording));
    }
}
