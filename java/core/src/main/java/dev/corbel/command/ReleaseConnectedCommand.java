package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StructureAction;
import dev.corbel.world.Level;

/** Makes a whole structure natural again. */
final class ReleaseConnectedCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("release connected", Parameters.TARGET);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Pos pos = call.target();
        call.confirm(
                confirmed -> confirmed.ask(
                        (out, request) -> Events.Structure.releaseConnected(
                                out, level.number(), request, pos.x(), pos.y(), pos.z()),
                        StructureAction.Released.class,
                        released -> ReleaseCommand.report(confirmed, released)),
                "release.ask_connected",
                pos);
    }
}
