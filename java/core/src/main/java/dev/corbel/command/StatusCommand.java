package dev.corbel.command;

import dev.corbel.bridge.Engine;
import dev.corbel.protocol.Census;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.HostSettings;
import dev.corbel.protocol.ServerSwitches;
import dev.corbel.session.Session;
import dev.corbel.session.Settings;
import dev.corbel.session.TickTimes;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;
import java.util.List;

/** Says whether physics is on, and why not if it is off. It needs the engine only for the counts. */
final class StatusCommand implements Command {
    private static final long MEGABYTE = 1 << 20;

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("status");
    }

    @Override
    public void run(Call call) {
        Session session = call.supervisor().session();
        if (session == null) {
            sayOff(call);
        } else {
            sayState(call, session.settings());
        }
        call.supervisor().shortcomings().forEach(line -> call.say(Tone.WARNING, "line.item", line));
        if (session != null) {
            sayCosts(call, session);
            call.control(
                    (out, request) -> Events.Control.ask(out, 0, request),
                    answer -> saySwitches(call, answer.switches()));
            session.askCensus(census -> sayCounts(call, census), call::sayUnanswered);
        }
    }

    static void sayCosts(Call call, Session session) {
        TickTimes.Summary times = call.supervisor().times().summary();
        double budgetMs = session.settings().current().applyBudgetUs() / 1000.0;
        call.say(Tone.PLAIN, "status.time", times.meanMs(), times.p99Ms(), times.worstMs(), budgetMs);
        Engine.Memory memory = Engine.memory();
        call.say(
                Tone.PLAIN,
                "status.memory",
                Math.ceilDiv(memory.usedBytes(), MEGABYTE),
                Math.ceilDiv(memory.peakBytes(), MEGABYTE),
                memory.limitBytes() / MEGABYTE);
    }

    private static void saySwitches(Call call, ServerSwitches switches) {
        if (switches.isPaused()) {
            call.say(Tone.WARNING, "control.paused", Messages.Link.to("resume"));
        }
        if (switches.isTrial()) {
            call.say(Tone.WARNING, "trial.on");
        }
    }

    static void sayOff(Call call) {
        List<String> lines = call.supervisor().offReason().lines().toList();
        call.say(Tone.BAD, "status.off", lines.isEmpty() ? "" : lines.getFirst());
        lines.stream().skip(1).forEach(line -> call.say(Tone.BAD, "line.item", line));
    }

    static void sayState(Call call, Settings settings) {
        HostSettings current = settings.current();
        if (!settings.hasAcceptedAny()) {
            call.say(Tone.BAD, "status.unconfigured");
        } else if (current.enabled()) {
            call.say(Tone.GOOD, "status.on", current.model());
        } else {
            call.say(Tone.WARNING, "status.disabled");
        }
        if (!settings.problems().isEmpty()) {
            call.say(Tone.BAD, settings.hasAcceptedAny() ? "config.kept" : "config.refused", settings.file());
            settings.problems().stream()
                    .flatMap(String::lines)
                    .forEach(problem -> call.say(Tone.BAD, "line.item", problem));
        }
    }

    private static void sayCounts(Call call, Census census) {
        call.say(Tone.PLAIN, "status.holding", census.builtBlocks(), census.structures(), census.sections());
        call.say(Tone.PLAIN, "status.moving", census.waitingToFall(), census.inFlight(), census.storms());
        call.say(Tone.PLAIN, "status.books", census.removed(), census.landed(), census.dropped(), census.destroyed());
    }
}
