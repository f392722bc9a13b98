package dev.corbel.command;

import dev.corbel.protocol.Bounds;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Obstacle;
import dev.corbel.protocol.StructureAction;
import dev.corbel.text.Tone;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;

/** Makes the built blocks in a box natural again, which forgets their reinforcement and anchors. */
final class ReleaseCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("release", Parameters.FROM, Parameters.TO);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Bounds box = Geometry.between(level.clamp(call.get(Parameters.FROM)), level.clamp(call.get(Parameters.TO)));
        call.confirm(
                confirmed -> confirmed.ask(
                        (out, request) -> Events.Structure.release(out, level.number(), request, box),
                        StructureAction.Released.class,
                        released -> report(confirmed, released)),
                "release.ask",
                box.min(),
                box.max());
    }

    static void report(Call call, StructureAction.Released released) {
        if (released.isTooLarge()) {
            call.sayObstacle(Tone.BAD, Obstacle.TOO_LARGE);
        } else {
            call.say(Tone.GOOD, "release.done", (long) released.blockCount());
        }
    }
}
