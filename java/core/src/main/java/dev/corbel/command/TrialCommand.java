package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.text.Tone;

/** Switches trial mode, in which falls are reported and nothing is changed. */
final class TrialCommand implements Command {
    private static final Parameter<Boolean> IS_ON = Parameters.onOrOff();

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("trial", IS_ON);
    }

    @Override
    public void run(Call call) throws Refusal {
        boolean isOn = call.get(IS_ON);
        call.session().watchTrials(incident -> WhyCommand.explain(call, incident));
        call.control(
                (out, request) -> Events.Control.trial(out, 0, request, isOn),
                _ -> call.say(Tone.GOOD, isOn ? "trial.on" : "trial.off"));
    }
}
