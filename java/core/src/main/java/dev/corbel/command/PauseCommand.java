package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;

/** Holds all physics on the server, also across a restart. */
final class PauseCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("pause");
    }

    @Override
    public void run(Call call) throws Refusal {
        call.control(
                (out, request) -> Events.Control.pause(out, 0, request),
                _ -> call.say(Tone.WARNING, "control.paused", Messages.Link.to("resume")));
    }
}
