package dev.corbel.command;

import dev.corbel.protocol.BlockReport;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Marks;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Stress;
import dev.corbel.protocol.StructureAction;
import dev.corbel.text.Phrases;
import dev.corbel.text.Tone;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Level;

/** Says what a block is made of, and how near its limit it is. */
final class InspectCommand implements Command {
    private static final Parameter<Pos> AT = Parameters.block("x y z").optional();

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone("inspect", AT);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Pos pos = call.target(AT);
        BlockTable table = call.session().table();
        call.ask(
                (out, request) -> Events.Structure.inspect(out, level.number(), request, pos.x(), pos.y(), pos.z()),
                StructureAction.Inspected.class,
                inspected -> report(call, table, pos, inspected));
    }

    private static void report(Call call, BlockTable table, Pos pos, StructureAction.Inspected inspected) {
        BlockReport block = inspected.block();
        String name = table.plainName(block.state());
        if (!block.isSolid()) {
            call.say(Tone.PLAIN, "inspect.weightless", name, pos);
            return;
        }
        call.say(Tone.PLAIN, block.isBuilt() ? "inspect.built" : "inspect.natural", name, pos);
        call.say(
                Tone.QUIET,
                "inspect.material",
                block.family(),
                block.massT(),
                block.tensionMpa(),
                block.compressionMpa());
        Marks marks = block.marks();
        if (marks.damage() > 0 || marks.reinforcement() != 1) {
            call.say(Tone.QUIET, "inspect.condition", Phrases.percent(marks.damage()), marks.reinforcement());
        }
        if (marks.anchored() || marks.pinned()) {
            call.say(Tone.QUIET, marks.pinned() ? "inspect.pinned" : "inspect.anchored");
        }
        for (Stress stress : inspected.stress()) {
            call.say(
                    Tone.ofRatio(stress.ratio()), "inspect.load", call.phrases().stress(stress));
        }
        if (block.isBuilt()) {
            inspected.obstacle().forEach(obstacle -> call.sayObstacle(Tone.QUIET, obstacle));
        }
    }
}
