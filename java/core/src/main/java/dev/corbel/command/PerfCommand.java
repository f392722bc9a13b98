package dev.corbel.command;

import dev.corbel.protocol.ControlAction;
import dev.corbel.protocol.Events;
import dev.corbel.text.Tone;

/** Says what Corbel has cost over the last minute, on the server thread and off it. */
final class PerfCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("perf");
    }

    @Override
    public void run(Call call) throws Refusal {
        StatusCommand.sayCosts(call, call.session());
        call.ask(
                (out, request) -> Events.Control.askTimes(out, 0, request),
                ControlAction.Timed.class,
                timed -> call.say(
                        Tone.PLAIN,
                        "perf.engine",
                        timed.medianUs() / 1000.0,
                        timed.p99Us() / 1000.0,
                        timed.worstUs() / 1000.0));
    }
}
