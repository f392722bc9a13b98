package dev.corbel.show;

import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.Requests;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.Text;
import dev.corbel.protocol.Action;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Stress;
import dev.corbel.protocol.StructureAction;
import dev.corbel.text.Messages;
import dev.corbel.text.Phrases;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;

/** Says on one player's action bar whether the block in their hand would hold where they are aiming. */
public final class Preview implements Guides.Guide {
    public static final int REACH_BLOCKS = 6;

    private static final int REFRESH_TICKS = 10;

    private final Level level;
    private final HostPlayer player;
    private final Requests requests;
    private final Messages messages;
    private boolean isAsking;
    private long nextTick;

    public Preview(Level level, HostPlayer player, Requests requests, Messages messages) {
        this.level = level;
        this.player = player;
        this.requests = requests;
        this.messages = messages;
    }

    public static Text verdict(StructureAction.Predicted predicted, Messages messages) {
        if (!predicted.failure().isEmpty()) {
            Stress failure = predicted.failure().getFirst();
            return messages.text(Tone.BAD, "preview.overloads", failure.pos(), new Phrases(messages).stress(failure));
        }
        return predicted.falls().isEmpty()
                ? messages.text(Tone.GOOD, "preview.holds")
                : messages.text(Tone.BAD, "preview.unsupported");
    }

    @Override
    public void tick(long tick, Deadline deadline) {
        if (isAsking || tick < nextTick) {
            return;
        }
        nextTick = tick + REFRESH_TICKS;
        int[] held = {player.heldState()};
        Pos pos = held[0] == HostPlayer.NO_STATE ? null : player.lookedAtCell(REACH_BLOCKS);
        if (pos != null) {
            isAsking = true;
            requests.ask(
                    (out, request) ->
                            Events.Structure.predict(out, level.number(), request, pos.x(), pos.y(), pos.z(), held),
                    Action.class,
                    this::hear,
                    () -> isAsking = false);
        }
    }

    private void hear(Action answer) {
        isAsking = false;
        if (answer instanceof StructureAction.Predicted predicted) {
            player.sendActionBar(verdict(predicted, messages));
        }
    }

    @Override
    public void end() {}
}
