package dev.corbel.command;

import dev.corbel.host.HostPlayer;
import dev.corbel.host.Sender;
import dev.corbel.protocol.Events;
import dev.corbel.text.Tone;

/** Switches physics off or on for the sender's own edits. */
final class BypassCommand implements Command {
    private static final Parameter<Boolean> IS_ON = Parameters.onOrOff();

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("bypass", IS_ON);
    }

    @Override
    public boolean isOpenTo(Sender sender) {
        HostPlayer player = sender.player();
        return player != null && player.isCreative();
    }

    @Override
    public void run(Call call) throws Refusal {
        boolean isOn = call.get(IS_ON);
        int actor = call.supervisor().levels().actors().numberOf(call.player());
        call.control(
                (out, request) -> Events.Control.bypass(out, 0, request, actor, isOn),
                _ -> call.say(Tone.GOOD, isOn ? "bypass.on" : "bypass.off"));
    }
}
