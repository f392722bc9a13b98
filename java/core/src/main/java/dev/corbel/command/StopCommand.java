package dev.corbel.command;

import dev.corbel.protocol.ControlAction;
import dev.corbel.protocol.Events;
import dev.corbel.session.Session;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;

/** The stop button: from the next tick on, no block is torn out or starts to fall. */
final class StopCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("stop");
    }

    @Override
    public void run(Call call) throws Refusal {
        Session session = call.session();
        session.refuseRemovals(true);
        call.ask(
                (out, request) -> Events.Control.stop(out, 0, request),
                ControlAction.Controlled.class,
                _ -> {
                    session.refuseRemovals(false);
                    call.say(Tone.WARNING, "control.stopped", Messages.Link.to("resume"));
                },
                () -> session.refuseRemovals(false));
    }
}
