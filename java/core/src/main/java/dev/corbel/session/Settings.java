package dev.corbel.session;

import dev.corbel.bridge.Requests;
import dev.corbel.files.ConfigFiles;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.HostSettings;
import dev.corbel.protocol.ServerAction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The settings in force in one engine, and what was wrong with the file when it was last read. */
public final class Settings {
    private static final Logger LOG = LoggerFactory.getLogger("Corbel");
    /** Enough to answer commands until the engine has seen a file. */
    private static final HostSettings BEFORE_ANY = new HostSettings(false, "", 1000, 0, 0);

    private final ConfigFiles files;
    private final Requests requests;
    private @Nullable HostSettings accepted;
    private List<String> problems = List.of();

    Settings(ConfigFiles files, Requests requests) {
        this.files = files;
        this.requests = requests;
    }

    public HostSettings current() {
        return accepted == null ? BEFORE_ANY : accepted;
    }

    /** Until a file has been accepted physics is off, since defaults might destroy what the admin's settings spare. */
    public boolean hasAcceptedAny() {
        return accepted != null;
    }

    public List<String> problems() {
        return problems;
    }

    public Path file() {
        return files.path();
    }

    /** Reads the file again. With any problem, the settings stay as they were. */
    public void reload(Consumer<Settings> onDone, Runnable onSilence) {
        byte[] file;
        try {
            file = files.read();
        } catch (IOException error) {
            note(List.of("It cannot be read: " + error));
            onDone.accept(this);
            return;
        }
        requests.ask(
                (out, request) -> Events.Server.configure(out, 0, request, file),
                ServerAction.Configured.class,
                answer -> {
                    if (answer.problems().isEmpty()) {
                        accepted = answer.settings();
                    }
                    note(answer.problems());
                    onDone.accept(this);
                },
                onSilence);
    }

    private void note(List<String> found) {
        problems = found;
        if (!found.isEmpty()) {
            LOG.error(
                    "{} was refused, so {}. Mend it and run /corbel reload.\n{}",
                    files.path(),
                    hasAcceptedAny() ? "the last good settings stay" : "physics is off",
                    String.join("\n", found));
        }
    }
}
