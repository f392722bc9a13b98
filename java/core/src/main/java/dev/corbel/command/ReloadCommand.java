package dev.corbel.command;

import dev.corbel.session.Session;
import dev.corbel.session.Settings;
import dev.corbel.text.Tone;

/** Reads the config again. After a fault, it starts a new engine. */
final class ReloadCommand implements Command {
    @Override
    public Syntax syntax() {
        return Syntax.forOperators("reload");
    }

    @Override
    public void run(Call call) {
        Session session = call.supervisor().session();
        if (session != null) {
            session.settings().reload(settings -> report(call, settings), call::sayUnanswered);
            return;
        }
        call.supervisor().start();
        Session restarted = call.supervisor().session();
        if (restarted == null) {
            StatusCommand.sayOff(call);
        } else {
            call.say(Tone.GOOD, "reload.restarted");
            report(call, restarted.settings());
        }
    }

    private static void report(Call call, Settings settings) {
        if (settings.problems().isEmpty()) {
            call.say(Tone.GOOD, "reload.done", settings.file());
        }
        StatusCommand.sayState(call, settings);
    }
}
