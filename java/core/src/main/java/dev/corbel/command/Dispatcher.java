package dev.corbel.command;

import dev.corbel.host.Sender;
import dev.corbel.selftest.SelfTest;
import dev.corbel.session.Supervisor;
import dev.corbel.text.Messages;
import dev.corbel.text.Tone;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads what follows {@code /corbel}, finds its command, checks the permission and parses the arguments. */
public final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger("Corbel");
    private static final int MAX_LINE_LENGTH = 1024;

    /** In the order of the help. A name comes before any that it begins with. */
    static final List<Command> COMMANDS = List.of(
            new HelpCommand(),
            new InspectCommand(),
            new OverlayCommand(),
            new PreviewCommand(),
            new PredictCommand(),
            new WhyCommand(),
            new GradeCommand(),
            new MendCommand(false),
            new MendCommand(true),
            new BypassCommand(),
            new StatusCommand(),
            new PerfCommand(),
            new SelfTestCommand(),
            new ReloadCommand(),
            new PauseCommand(),
            new ResumeCommand(),
            new StopCommand(),
            new TrialCommand(),
            new AdoptConnectedCommand(),
            new AdoptCommand(),
            new ReleaseConnectedCommand(),
            new ReleaseCommand(),
            new ZoneSetCommand(),
            new ZoneRemoveCommand(),
            new ZoneListCommand(),
            new HistoryCommand(),
            new UndoCommand(),
            new ConfirmCommand(),
            new RecordStartCommand(),
            new RecordStopCommand(),
            new RecordListCommand(),
            new ReplayCommand(),
            new TornadoSummonCommand(),
            new TornadoListCommand(),
            new TornadoSteerCommand(),
            new TornadoStopCommand());

    private final Supervisor supervisor;
    private final SelfTest selfTest;
    private final Messages messages;
    private final Confirmations confirmations = new Confirmations();

    public Dispatcher(Supervisor supervisor, SelfTest selfTest, Messages messages) {
        this.selfTest = selfTest;
        this.supervisor = supervisor;
        this.messages = messages;
    }

    static boolean isAllowed(Sender sender, Command command) {
        return sender.hasPermission(
                command.syntax().permission(), command.syntax().isForEveryone() || command.isOpenTo(sender));
    }

    public boolean execute(Sender sender, String line) {
        Call call = callFrom(sender);
        return call.follow(() -> attempt(call, line));
    }

    private Call callFrom(Sender sender) {
        return new Call(supervisor, selfTest, messages, confirmations, sender, Map.of());
    }

    private static boolean attempt(Call call, String line) {
        try {
            run(call, line);
            return true;
        } catch (Refusal refusal) {
            call.say(refusal.text(call.messages()));
        } catch (Throwable fault) {
            LOG.error("A command has failed.", fault);
            call.say(Tone.BAD, "refused.fault");
        }
        return false;
    }

    public List<String> complete(Sender sender, String line) {
        try {
            return line.length() > MAX_LINE_LENGTH ? List.of() : suggest(callFrom(sender), words(line.stripLeading()));
        } catch (Throwable fault) {
            LOG.debug("A command could not be completed.", fault);
            return List.of();
        }
    }

    private static void run(Call call, String line) throws Refusal {
        Sender sender = call.sender();
        if (line.length() > MAX_LINE_LENGTH) {
            throw new Refusal("refused.long", MAX_LINE_LENGTH);
        }
        List<String> words = words(line.isBlank() ? "help" : line.strip());
        for (Command command : COMMANDS) {
            List<String> name = command.syntax().words();
            if (startsWith(words, name)) {
                if (!isAllowed(sender, command)) {
                    throw new Refusal("refused.permission", command.syntax().permission());
                }
                List<String> rest = words.subList(name.size(), words.size());
                command.run(call.with(parse(sender, command.syntax(), rest)));
                return;
            }
        }
        if (!HelpCommand.list(call, words.getFirst())) {
            throw new Refusal("refused.unknown", words.getFirst(), Messages.Link.to("help"));
        }
        if (words.size() > 1) {
            throw new Refusal("refused.subcommand", words.get(1));
        }
    }

    private static Map<Parameter<?>, Object> parse(Sender sender, Command.Syntax syntax, List<String> words)
            throws Refusal {
        IdentityHashMap<Parameter<?>, Object> arguments = new IdentityHashMap<>();
        int next = 0;
        for (Parameter<?> parameter : syntax.parameters()) {
            if (next == words.size() && parameter.isOptional()) {
                break;
            }
            if (next + parameter.wordCount() > words.size()) {
                throw new Refusal("argument.missing", parameter.label(), HelpCommand.link(syntax));
            }
            arguments.put(
                    parameter, parameter.parser().parse(sender, words.subList(next, next + parameter.wordCount())));
            next += parameter.wordCount();
        }
        if (next < words.size()) {
            throw new Refusal("argument.extra", words.get(next), HelpCommand.link(syntax));
        }
        return arguments;
    }

    private static List<String> suggest(Call call, List<String> words) throws Refusal {
        Sender sender = call.sender();
        List<String> done = words.subList(0, words.size() - 1);
        List<String> candidates = new ArrayList<>();
        for (Command command : COMMANDS) {
            List<String> name = command.syntax().words();
            if (done.size() < name.size() && startsWith(name, done) && isAllowed(sender, command)) {
                candidates.add(name.get(done.size()));
            } else if (startsWith(done, name) && isAllowed(sender, command)) {
                int index = done.size() - name.size();
                for (Parameter<?> parameter : command.syntax().parameters()) {
                    if (index >= 0 && index < parameter.wordCount()) {
                        candidates.addAll(parameter.suggester().suggest(call, index));
                    }
                    index -= parameter.wordCount();
                }
            }
        }
        String typed = words.getLast().toLowerCase(Locale.ROOT);
        return candidates.stream()
                .filter(candidate -> candidate.toLowerCase(Locale.ROOT).startsWith(typed))
                .distinct()
                .toList();
    }

    /** Commas part words too, so that a position can be pasted as {@code x,y,z}. */
    private static List<String> words(String line) {
        return List.of(line.split("[\\s\\p{Z},]+", -1));
    }

    private static boolean startsWith(List<String> words, List<String> start) {
        for (int i = 0; i < start.size(); i++) {
            if (i == words.size() || !words.get(i).equalsIgnoreCase(start.get(i))) {
                return false;
            }
        }
        return true;
    }
}
