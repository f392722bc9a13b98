package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.Incident;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;
import java.util.List;

/** Lists what has fallen in the sender's dimension, the newest first. */
final class HistoryCommand implements Command {
    private static final int PER_PAGE = 8;
    private static final Parameter<Integer> PAGE =
            Parameters.integer("page", 1, 10_000).optional();

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("history", PAGE);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        int page = call.find(PAGE).orElse(1);
        call.ask(
                (out, request) ->
                        Events.History.list(out, level.number(), request, List.of(), (page - 1) * PER_PAGE, PER_PAGE),
                HistoryAction.Listed.class,
                listed -> {
                    if (listed.incidents().isEmpty()) {
                        call.say(Tone.PLAIN, "history.empty");
                    }
                    listed.incidents().forEach(incident -> report(call, incident));
                    if (page * PER_PAGE < listed.totalCount()) {
                        call.say(
                                Tone.QUIET,
                                "history.more",
                                listed.totalCount() - page * PER_PAGE,
                                Messages.Link.to("history " + (page + 1)));
                    }
                });
    }

    private static String whyClosed(Incident incident) {
        if (incident.isTrial()) {
            return "history.trial";
        }
        return incident.isTooLarge() ? "history.large" : "history.closed";
    }

    private static void report(Call call, Incident incident) {
        Object ending = incident.journalCount() > 0
                ? new Messages.Link(call.messages().plain("click.undo"), "/corbel undo " + incident.id())
                : call.messages().plain(whyClosed(incident));
        call.say(
                Tone.PLAIN,
                "history.line",
                (long) incident.blockCount(),
                incident.id(),
                WhyCommand.age(call, incident),
                incident.firstPos(),
                call.phrases().trigger(incident),
                ending);
    }
}
