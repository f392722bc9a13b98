package dev.corbel.show;

import dev.corbel.host.HostPlayer;
import dev.corbel.host.Text;
import dev.corbel.protocol.Breach;
import dev.corbel.protocol.ServerAction;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the log and the operators what the monitor has found. */
public final class Alerts {
    private static final Logger LOG = LoggerFactory.getLogger("Corbel");

    private final Messages messages;
    private final Levels levels;

    public Alerts(Messages messages, Levels levels) {
        this.messages = messages;
        this.levels = levels;
    }

    public void accept(ServerAction.Alert alert) {
        alert.breaches().forEach(breach -> tell(describe(breach)));
        if (alert.isLast()) {
            tell(messages.text(Tone.QUIET, "alert.last"));
        }
    }

    private Text describe(Breach breach) {
        long count = Math.round(breach.reading());
        long limit = Math.round(breach.limit());
        return switch (breach.value()) {
            case "blocksFallen" ->
                messages.text(Tone.WARNING, "alert.fallen", count, limit, Messages.Link.to("history"));
            case "backlog" -> messages.text(Tone.WARNING, "alert.backlog", count, limit, Messages.Link.to("status"));
            default ->
                messages.text(Tone.WARNING, "alert.engine", breach.reading(), breach.limit(), Messages.Link.to("perf"));
        };
    }

    private void tell(Text text) {
        LOG.warn("{}", text.plain());
        for (Level level : levels.all()) {
            for (Level.Viewer viewer : level.viewers()) {
                HostPlayer player = viewer.player();
                if (player.hasPermission(HostPlayer.ALERTS_NODE, false)) {
                    player.sendChat(text);
                }
            }
        }
    }
}
