package dev.corbel.command;

import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StructureAction;
import dev.corbel.world.Level;

/** Adopts all that is joined to one block, short of natural rock, soil and leaves. */
final class AdoptConnectedCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("adopt connected", Parameters.TARGET);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Pos pos = call.target();
        call.ask(
                (out, request) ->
                        Events.Structure.adoptConnected(out, level.number(), request, pos.x(), pos.y(), pos.z()),
                StructureAction.Adopted.class,
                adopted -> AdoptCommand.report(call, adopted, "adopt.connected", pos, pos));
    }
}
