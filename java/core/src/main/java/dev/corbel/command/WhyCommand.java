package dev.corbel.command;

import dev.corbel.protocol.Bounds;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.Incident;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import dev.corbel.text.Phrases;
import dev.corbel.text.Tone;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Explains the last fall near a place. */
final class WhyCommand implements Command {
    private static final int RADIUS_BLOCKS = 32;

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone("why", Parameters.TARGET);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Vec3 here = call.sender().position();
        Pos pos = call.find(Parameters.TARGET)
                .or(() -> Optional.ofNullable(here).map(Geometry::cell))
                .orElseThrow(() -> new Refusal("refused.nowhere"));
        call.checkNear(pos);
        List<Bounds> near = List.of(Geometry.around(pos, RADIUS_BLOCKS));
        call.ask(
                (out, request) -> Events.History.list(out, level.number(), request, near, 0, 1),
                HistoryAction.Listed.class,
                listed -> {
                    if (listed.incidents().isEmpty()) {
                        call.say(Tone.PLAIN, "why.nothing", RADIUS_BLOCKS);
                    }
                    listed.incidents().forEach(incident -> explain(call, incident));
                });
    }

    static void explain(Call call, Incident incident) {
        Phrases phrases = call.phrases();
        String fell = incident.blockCount() == 0 ? "why.harmed" : "why.fell";
        call.say(
                Tone.WARNING,
                incident.isTrial() ? "why.trial" : fell,
                (long) incident.blockCount(),
                age(call, incident),
                incident.id());
        call.say(
                Tone.PLAIN,
                "why.first",
                Phrases.block(incident.firstBlock()),
                incident.firstPos(),
                phrases.reason(incident.reason()));
        call.say(
                Tone.PLAIN,
                "why.trigger",
                phrases.trigger(incident),
                incident.blame().at());
    }

    static String age(Call call, Incident incident) {
        return call.phrases().age(Instant.now().getEpochSecond() - incident.unixS());
    }
}
