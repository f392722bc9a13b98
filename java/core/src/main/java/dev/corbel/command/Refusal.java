package dev.corbel.command;

import dev.corbel.host.Text;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;

/** Why a command cannot be run, as a message from the language file. */
final class Refusal extends Exception {
    private final String key;
    private final transient Object[] arguments;

    Refusal(String key, Object... arguments) {
        super(key, null, false, false);
        this.key = key;
        this.arguments = arguments.clone();
    }

    Text text(Messages messages) {
        return messages.text(Tone.BAD, key, arguments);
    }
}
