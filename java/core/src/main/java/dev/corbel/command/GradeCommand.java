package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StructureAction;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;

/** Grades a whole structure by its most loaded block. */
final class GradeCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone("grade", Parameters.TARGET);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Pos pos = call.target();
        call.ask(
                (out, request) -> Events.Structure.grade(out, level.number(), request, pos.x(), pos.y(), pos.z()),
                StructureAction.Graded.class,
                graded -> call.say(
                        Tone.ofRatio(graded.peak().ratio()),
                        "grade.result",
                        graded.grade(),
                        (long) graded.blockCount(),
                        graded.peak().pos(),
                        call.phrases().stress(graded.peak())));
    }
}
