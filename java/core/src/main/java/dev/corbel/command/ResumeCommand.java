package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.text.Tone;

/** Ends a pause or a stop. */
final class ResumeCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("resume");
    }

    @Override
    public void run(Call call) throws Refusal {
        call.control(
                (out, request) -> Events.Control.resume(out, 0, request),
                controlled -> call.say(Tone.GOOD, controlled.hasChanged() ? "control.resumed" : "control.running"));
    }
}
