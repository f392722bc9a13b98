package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.Leftover;
import dev.corbel.text.Messages;
import dev.corbel.text.Phrases;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;

/** Puts an incident back, once the sender has confirmed it. */
final class UndoCommand implements Command {
    private static final int MAX_LINES = 8;
    private static final Parameter<Integer> INCIDENT = Parameters.integer("incident", 1, Integer.MAX_VALUE);

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("undo", INCIDENT);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        int id = call.get(INCIDENT);
        call.confirm(
                confirmed -> confirmed.ask(
                        (out, request) -> Events.History.undo(out, level.number(), request, id),
                        HistoryAction.Undone.class,
                        undone -> report(confirmed, id, undone)),
                "undo.ask",
                id);
    }

    private static void report(Call call, int id, HistoryAction.Undone undone) {
        switch (undone.verdict()) {
            case DONE -> call.say(Tone.GOOD, "undo.done", (long) undone.restoredCount());
            case UNKNOWN -> call.say(Tone.BAD, "undo.unknown", id, Messages.Link.to("history"));
            case NOTHING_TO_UNDO -> call.say(Tone.BAD, "undo.nothing", id);
            case BUSY -> call.say(Tone.BAD, "undo.busy", id);
            case TOO_LARGE -> call.say(Tone.BAD, "undo.large", id);
        }
        if (undone.mendedCount() > 0) {
            call.say(Tone.GOOD, "undo.mended", (long) undone.mendedCount());
        }
        for (Leftover left : undone.left().stream().limit(MAX_LINES).toList()) {
            String key = switch (left.why()) {
                case TAKEN -> "undo.taken";
                case OCCUPIED -> "undo.occupied";
                case UNLOADED -> "undo.unloaded";
            };
            call.say(Tone.WARNING, key, (long) left.count(), Phrases.block(left.block()), left.example());
        }
        long rest = undone.left().stream()
                .skip(MAX_LINES)
                .mapToLong(Leftover::count)
                .sum();
        if (rest > 0) {
            call.say(Tone.WARNING, "undo.rest", rest);
        }
    }
}
