package dev.corbel.command;

import dev.corbel.protocol.BlockReport;
import dev.corbel.protocol.DamageAction;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Marks;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Stress;
import dev.corbel.protocol.StressState;
import dev.corbel.protocol.StructureAction;
import dev.corbel.protocol.Vec3;
import dev.corbel.text.Phrases;
import dev.corbel.text.Tone;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Level;
import java.util.Arrays;

/** Says what a block is made of, and how near its limit it is. */
final class InspectCommand implements Command {
    /** What is shown for a block that bears next to nothing. */
    private static final double MAX_SAFETY_FACTOR = 9999;

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone("inspect", Parameters.TARGET);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Pos pos = call.target();
        BlockTable table = call.session().table();
        call.ask(
                (out, request) -> Events.Structure.inspect(out, level.number(), request, pos.x(), pos.y(), pos.z()),
                StructureAction.Inspected.class,
                inspected -> {
                    report(call, table, pos, inspected);
                    if (inspected.block().isBuilt()) {
                        examine(call, level, pos);
                    }
                });
    }

    private static void examine(Call call, Level level, Pos pos) {
        call.ask(
                (out, request) -> Events.Damage.examine(out, level.number(), request, pos.x(), pos.y(), pos.z()),
                DamageAction.Examined.class,
                examined -> {
                    examined.stress().forEach(stress -> report(call, stress));
                    examined.damagedBy()
                            .forEach(agent -> call.say(
                                    Tone.QUIET,
                                    "inspect.damaged_by",
                                    call.phrases().agent(agent)));
                    sayLoad(call, "inspect.crowd", examined.crowdKg());
                    sayLoad(call, "inspect.snow", examined.snowKg());
                    sayLoad(call, "inspect.contents", examined.contentsKg());
                    long celsius = Phrases.celsius(examined.temperatureK());
                    call.say(Tone.QUIET, "inspect.temperature", celsius, Phrases.percent(examined.strengthShare()));
                });
    }

    private static void sayLoad(Call call, String key, double massKg) {
        if (massKg > 0) {
            call.say(Tone.QUIET, key, Math.round(massKg));
        }
    }

    private static void report(Call call, StressState stress) {
        Vec3 normal = stress.normalKpa();
        Vec3 shear = stress.shearKpa();
        Vec3 principal = stress.principalKpa();
        call.say(
                Tone.QUIET,
                "inspect.tensor",
                tenths(normal.x(), normal.y(), normal.z(), shear.x(), shear.y(), shear.z()));
        double safety = Math.min(stress.safetyFactor(), MAX_SAFETY_FACTOR);
        call.say(
                Tone.QUIET,
                "inspect.safety",
                tenths(principal.x(), principal.y(), principal.z(), stress.vonMisesKpa(), safety));
    }

    private static Object[] tenths(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> Math.round(value * 10) / 10.0)
                .toArray();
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
