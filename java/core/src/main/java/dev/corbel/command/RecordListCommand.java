package dev.corbel.command;

import dev.corbel.files.Recordings;
import dev.corbel.text.Tone;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Lists the world's recordings, the newest first. It needs no engine. */
final class RecordListCommand implements Command {
    private static final int MAX_LINES = 20;

    @Override
    public Syntax syntax() {
        return Syntax.forOperators("record list");
    }

    @Override
    public void run(Call call) {
        List<Recordings.Recording> found = Recordings.in(call.supervisor().storeFolder());
        if (found.isEmpty()) {
            call.say(Tone.PLAIN, "record.none");
        }
        found.stream().limit(MAX_LINES).forEach(recording -> describe(call, recording));
        if (found.size() > MAX_LINES) {
            call.say(Tone.QUIET, "record.more", found.size() - MAX_LINES);
        }
    }

    private static void describe(Call call, Recordings.Recording recording) {
        call.say(
                Tone.PLAIN,
                "record.listed",
                recording.name(),
                Math.ceilDiv(recording.byteCount(), 1024L),
                call.phrases()
                        .age(Duration.between(recording.written(), Instant.now())
                                .toSeconds()));
    }
}
