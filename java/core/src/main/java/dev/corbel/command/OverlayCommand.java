package dev.corbel.command;

import dev.corbel.host.HostPlayer;
import dev.corbel.session.Session;
import dev.corbel.show.Overlay;
import dev.corbel.text.Tone;

/** Switches the stress colours on or off for the sender alone. */
final class OverlayCommand implements Command {

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone("overlay");
    }

    @Override
    public void run(Call call) throws Refusal {
        HostPlayer player = call.player();
        Session session = call.session();
        if (session.guides().end(player, Overlay.class)) {
            call.say(Tone.PLAIN, "overlay.off");
        } else if (session.guides()
                .start(call.level(), player, new Overlay(call.level(), player, session.requests(), session.table()))) {
            call.say(Tone.GOOD, "overlay.on");
        } else {
            throw new Refusal("refused.crowded");
        }
    }
}
