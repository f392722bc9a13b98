package dev.corbel.command;

import dev.corbel.host.Sender;
import dev.corbel.protocol.Action;
import dev.corbel.protocol.StructureAction;
import dev.corbel.run.Session;
import dev.corbel.run.Supervisor;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;
import dev.corbel.world.Level;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.slf4j.LoggerFactory;

/** One run of a command: its arguments, and the means to ask the engine and to answer the sender. */
record Call(Supervisor supervisor, Messages messages, Sender sender, Map<Parameter<?>, Object> arguments) {
    <T> T get(Parameter<T> required) {
        return find(required).orElseThrow();
    }

    @SuppressWarnings("unchecked") // The value came from this parameter's own parser.
    <T> Optional<T> find(Parameter<T> parameter) {
        return Optional.ofNullable((T) arguments.get(parameter));
    }

    Session session() throws Refusal {
        Session session = supervisor.session();
        if (session == null) {
            throw new Refusal("refused.off", new Messages.Link("/corbel status", "/corbel status"));
        }
        return session;
    }

    /** The dimension that the command runs in. */
    Level level() throws Refusal {
        Level level = supervisor.levels().find(sender.worldId());
        if (level == null) {
            throw new Refusal("refused.dimension", sender.worldId());
        }
        return level;
    }

    /** The question writes its event with the number that it is given. The answer comes in a later tick. */
    <T extends Action> void ask(ObjIntConsumer<ByteBuffer> question, Class<T> answerType, Consumer<T> onAnswer)
            throws Refusal {
        Consumer<Action> receiver = answer -> {
            if (answer instanceof StructureAction.Unanswered unanswered) {
                say(Tone.BAD, "obstacle." + unanswered.obstacle().name().toLowerCase(Locale.ROOT));
            } else {
                onAnswer.accept(answerType.cast(answer));
            }
        };
        session().requests().ask(question, Action.class, receiver, this::sayUnanswered);
    }

    void sayUnanswered() {
        say(Tone.BAD, "refused.unanswered");
    }

    /** A sender who has gone by the time of an answer is no reason to switch physics off. */
    void say(Tone tone, String key, Object... values) {
        try {
            sender.send(messages.text(tone, key, values));
        } catch (RuntimeException | LinkageError error) {
            LoggerFactory.getLogger("Corbel").warn("The answer to a command could not be sent.", error);
        }
    }
}
