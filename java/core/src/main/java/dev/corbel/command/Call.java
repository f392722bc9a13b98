package dev.corbel.command;

import dev.corbel.host.HostPlayer;
import dev.corbel.host.HostWorld;
import dev.corbel.host.Sender;
import dev.corbel.host.Text;
import dev.corbel.protocol.Action;
import dev.corbel.protocol.ControlAction;
import dev.corbel.protocol.Obstacle;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StructureAction;
import dev.corbel.protocol.Vec3;
import dev.corbel.selftest.SelfTest;
import dev.corbel.session.Session;
import dev.corbel.session.Supervisor;
import dev.corbel.text.Messages;
import dev.corbel.text.Phrases;
import dev.corbel.text.Tone;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** One run of a command: its arguments, and the means to ask the engine and to answer the sender. */
record Call(
        Supervisor supervisor,
        SelfTest selfTest,
        Messages messages,
        Confirmations confirmations,
        Sender sender,
        Map<Parameter<?>, Object> arguments) {
    private static final String ANYWHERE = Command.NODE_PREFIX + "anywhere";

    Call with(Map<Parameter<?>, Object> parsed) {
        return new Call(supervisor, selfTest, messages, confirmations, sender, parsed);
    }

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
            throw new Refusal("refused.off", Messages.Link.to("status"));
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

    HostPlayer player() throws Refusal {
        HostPlayer player = sender.player();
        if (player == null) {
            throw new Refusal("refused.console");
        }
        return player;
    }

    /** The block that the argument names, or else the one that the sender is looking at. */
    Pos target() throws Refusal {
        HostPlayer player = sender.player();
        Pos pos = find(Parameters.TARGET).orElse(player == null ? null : player.lookedAtBlock(Parameters.REACH_BLOCKS));
        if (pos == null) {
            throw new Refusal("refused.nowhere");
        }
        checkNear(pos);
        if (!seesAnywhere() && isBuried(level(), pos)) {
            throw new Refusal("refused.buried", pos);
        }
        return pos;
    }

    /** Coordinates must not show a player other people's bases, or the ore in the rock. */
    void checkNear(Pos pos) throws Refusal {
        Vec3 here = sender.position();
        // A block that is looked at can be a little past the reach, which counts from the eyes to its face.
        if (here != null
                && !seesAnywhere()
                && !Geometry.isWithin(here, Geometry.centre(pos), Parameters.REACH_BLOCKS + 3)) {
            throw new Refusal("refused.far", Parameters.REACH_BLOCKS);
        }
    }

    private boolean seesAnywhere() {
        return sender.player() == null || sender.hasPermission(ANYWHERE, false);
    }

    private boolean isBuried(Level level, Pos pos) throws Refusal {
        BlockTable table = session().table();
        for (int i = 0; i < 27; i++) {
            Pos near = Geometry.offset(pos, i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
            int state = level.stateAt(near);
            if (state == HostWorld.UNLOADED || table.state(state).volume() < 1) {
                return false;
            }
        }
        return !level.shelter().contains(pos);
    }

    Phrases phrases() {
        return new Phrases(messages);
    }

    /** The question writes its event with the number that it is given. The answer comes in a later tick. */
    <T extends Action> void ask(ObjIntConsumer<ByteBuffer> question, Class<T> answerType, Consumer<T> onAnswer) {
        ask(question, answerType, onAnswer, () -> {});
    }

    /** Without an answer, the sender is told why and the last step runs. */
    <T extends Action> void ask(
            ObjIntConsumer<ByteBuffer> question, Class<T> answerType, Consumer<T> onAnswer, Runnable otherwise) {
        Consumer<Action> receiver = answer -> {
            if (answer instanceof StructureAction.Unanswered unanswered) {
                sayObstacle(Tone.BAD, unanswered.obstacle());
                otherwise.run();
            } else {
                onAnswer.accept(answerType.cast(answer));
            }
        };
        try {
            session().requests().ask(question, Action.class, receiver, () -> {
                sayUnanswered();
                otherwise.run();
            });
        } catch (Refusal off) {
            say(off.text(messages));
            otherwise.run();
        }
    }

    void control(ObjIntConsumer<ByteBuffer> question, Consumer<ControlAction.Controlled> onAnswer) {
        ask(question, ControlAction.Controlled.class, onAnswer);
    }

    /**
     * Says what is about to happen, with a link to confirm it as the message's last argument. The deed answers through
     * the call that confirms it, since over RCON nobody is reading this one by then.
     */
    void confirm(Consumer<Call> deed, String key, Object... values) {
        confirmations.put(sender, deed);
        say(
                Tone.WARNING,
                key,
                Stream.concat(Stream.of(values), Stream.of(Messages.Link.to("confirm")))
                        .toArray());
    }

    void sayObstacle(Tone tone, Obstacle obstacle) {
        say(tone, "obstacle." + obstacle.name().toLowerCase(Locale.ROOT));
    }

    void sayUnanswered() {
        say(Tone.BAD, "refused.unanswered");
    }

    void say(Tone tone, String key, Object... values) {
        say(messages.text(tone, key, values));
    }

    /** Runs a command, and tells the sender when it has had its last answer. */
    boolean follow(BooleanSupplier command) {
        boolean[] isAccepted = {false};
        Session session = supervisor.session();
        if (session == null) {
            isAccepted[0] = command.getAsBoolean();
            tell(sender::answered);
        } else {
            session.requests().follow(() -> isAccepted[0] = command.getAsBoolean(), () -> tell(sender::answered));
        }
        return isAccepted[0];
    }

    void say(Text text) {
        tell(() -> sender.send(text));
    }

    /** A sender who has gone by the time of an answer is no reason to switch physics off. */
    private static void tell(Runnable message) {
        try {
            message.run();
        } catch (RuntimeException | LinkageError error) {
            LoggerFactory.getLogger("Corbel").warn("The answer to a command could not be sent.", error);
        }
    }
}
