package dev.corbel.show;

import dev.corbel.host.Actor;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.Text;
import dev.corbel.protocol.Reason;
import dev.corbel.protocol.StormAction;
import dev.corbel.protocol.Stress;
import dev.corbel.protocol.StructureAction;
import dev.corbel.text.Messages;
import dev.corbel.text.Phrases;
import dev.corbel.text.Tone;
import dev.corbel.world.Actors;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Level;
import java.util.function.Consumer;

/** What the engine tells one player without being asked. */
public final class Notices {
    private final Messages messages;
    private final BlockTable table;
    private final Actors actors;

    public Notices(Messages messages, BlockTable table, Actors actors) {
        this.messages = messages;
        this.table = table;
        this.actors = actors;
    }

    public void accept(Level level, StructureAction.Popped popped) {
        Text text = switch (popped.reason()) {
            case Reason.Placement(Stress stress) -> overload(stress, popped.weak());
            case Reason.Overload(Stress stress) -> overload(stress, popped.weak());
            default -> messages.text(Tone.WARNING, "popped.unsupported");
        };
        tell(level, popped.actor(), player -> player.sendActionBar(text));
    }

    public void accept(Level level, StormAction.Warn warn) {
        String direction = messages.compass(warn.bearingDeg());
        long distance = Math.round(warn.distanceM());
        long arrival = Math.round(warn.arrivalS());
        Text text = messages.text(Tone.BAD, "storm.warning", warn.rating(), distance, direction, arrival);
        tell(level, warn.actor(), player -> player.sendActionBar(text));
    }

    private Text overload(Stress stress, int weak) {
        String key = switch (stress.mode()) {
            case COMPRESSION -> "popped.compression";
            case TENSION -> "popped.tension";
            case BENDING -> "popped.bending";
            case SHEAR -> "popped.shear";
            case BUCKLING -> "popped.buckling";
        };
        return messages.text(Tone.WARNING, key, table.plainName(weak), stress.pos(), Phrases.percent(stress.ratio()));
    }

    private void tell(Level level, int number, Consumer<HostPlayer> message) {
        Actor actor = actors.find(number);
        for (Level.Viewer viewer : level.viewers()) {
            if (actor != null && viewer.player().uuid().equals(actor.uuid())) {
                message.accept(viewer.player());
            }
        }
    }
}
