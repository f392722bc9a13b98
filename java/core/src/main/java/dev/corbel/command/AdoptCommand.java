package dev.corbel.command;

import dev.corbel.protocol.Bounds;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StructureAction;
import dev.corbel.text.Tone;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;

/** Brings a build that is older than the mod under the load model, without dropping any of it. */
final class AdoptCommand implements Command {
    private static final int MAX_WIDTH = 1024;

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("adopt", Parameters.FROM, Parameters.TO);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Bounds box = Geometry.between(level.clamp(call.get(Parameters.FROM)), level.clamp(call.get(Parameters.TO)));
        Pos min = box.min();
        Pos max = box.max();
        if (max.x() - min.x() >= MAX_WIDTH || max.z() - min.z() >= MAX_WIDTH) {
            throw new Refusal("adopt.large");
        }
        for (int x = min.x() & ~15; x <= max.x(); x += 16) {
            for (int z = min.z() & ~15; z <= max.z(); z += 16) {
                Pos corner = new Pos(Math.max(x, min.x()), min.y(), Math.max(z, min.z()));
                if (!level.isLoaded(corner)) {
                    throw new Refusal("refused.unloaded", corner);
                }
            }
        }
        call.ask(
                (out, request) -> Events.Structure.adopt(out, level.number(), request, box),
                StructureAction.Adopted.class,
                adopted -> report(call, adopted, "adopt.done", min, max));
    }

    static void report(Call call, StructureAction.Adopted adopted, String key, Pos min, Pos max) {
        if (adopted.isTooLarge()) {
            call.say(Tone.BAD, "adopt.large");
            return;
        }
        call.say(Tone.GOOD, key, (long) adopted.blockCount(), min, max);
        if (adopted.anchoredCount() + adopted.reinforcedCount() > 0) {
            call.say(Tone.PLAIN, "adopt.helped", (long) adopted.anchoredCount(), (long) adopted.reinforcedCount());
        }
    }
}
