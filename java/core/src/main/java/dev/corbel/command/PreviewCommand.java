package dev.corbel.command;

import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StructureAction;
import dev.corbel.session.Session;
import dev.corbel.show.Preview;
import dev.corbel.text.Tone;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Level;
import java.util.Locale;
import java.util.Optional;

/** Asks whether a block would hold: once for a given cell, or all the time for the block in the hand. */
final class PreviewCommand implements Command {
    private static final Parameter<String> BLOCK =
            Parameters.text("block", "stone", "oak_planks").optional();

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone("preview", Parameters.TARGET, BLOCK);
    }

    @Override
    public void run(Call call) throws Refusal {
        Session session = call.session();
        Level level = call.level();
        if (call.find(Parameters.TARGET).isPresent()) {
            Pos pos = call.target();
            int[] state = {block(call, session.table())};
            call.ask(
                    (out, request) ->
                            Events.Structure.predict(out, level.number(), request, pos.x(), pos.y(), pos.z(), state),
                    StructureAction.Predicted.class,
                    predicted -> call.say(Preview.verdict(predicted, call.messages())));
        } else if (session.guides().end(call.player(), Preview.class)) {
            call.say(Tone.PLAIN, "preview.off");
        } else if (session.guides()
                .start(level, call.player(), new Preview(level, call.player(), session.requests(), call.messages()))) {
            call.say(Tone.GOOD, "preview.on");
        } else {
            throw new Refusal("refused.crowded");
        }
    }

    private static int block(Call call, BlockTable table) throws Refusal {
        Optional<String> name = call.find(BLOCK).map(typed -> typed.toLowerCase(Locale.ROOT));
        if (name.isPresent()) {
            return table.defaultState(name.get().contains(":") ? name.get() : "minecraft:" + name.get())
                    .orElseThrow(() -> new Refusal("argument.block", name.get()));
        }
        int held = call.player().heldState();
        if (held == HostPlayer.NO_STATE) {
            throw new Refusal("preview.empty");
        }
        return held;
    }
}
