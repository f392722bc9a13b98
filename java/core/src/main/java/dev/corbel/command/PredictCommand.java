package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Stress;
import dev.corbel.protocol.StructureAction;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;
import java.util.List;

/** Says what would fall if a block were broken, and changes nothing. */
final class PredictCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone("predict", Parameters.TARGET);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Pos pos = call.target();
        call.ask(
                (out, request) ->
                        Events.Structure.predict(out, level.number(), request, pos.x(), pos.y(), pos.z(), new int[0]),
                StructureAction.Predicted.class,
                predicted -> report(call, pos, predicted));
    }

    private static void report(Call call, Pos pos, StructureAction.Predicted predicted) {
        List<Pos> falls = predicted.falls();
        if (falls.isEmpty()) {
            call.say(Tone.GOOD, "predict.nothing", pos);
            return;
        }
        call.say(Tone.BAD, "predict.falls", (long) falls.size(), pos, falls.getFirst(), falls.getLast());
        for (Stress failure : predicted.failure()) {
            call.say(
                    Tone.PLAIN, "predict.failure", failure.pos(), call.phrases().stress(failure));
        }
        call.say(Tone.QUIET, "predict.impacts");
    }
}
