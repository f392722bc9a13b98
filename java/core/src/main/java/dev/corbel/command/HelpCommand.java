package dev.corbel.command;

import dev.corbel.text.Messages;
import dev.corbel.text.Tone;
import java.util.List;

/** Lists the commands that the sender may use. */
final class HelpCommand implements Command {
    private static final Parameter<String> TOPIC = new Parameter<>(
            "command",
            1,
            true,
            (_, words) -> words.getFirst(),
            (call, _) -> Dispatcher.COMMANDS.stream()
                    .filter(command -> Dispatcher.isAllowed(call.sender(), command))
                    .map(command -> command.syntax().words().getFirst())
                    .toList());

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone("help", TOPIC);
    }

    @Override
    public void run(Call call) throws Refusal {
        String topic = call.find(TOPIC).orElse("");
        if (!list(call, topic)) {
            throw new Refusal("refused.unknown", topic, link(syntax()));
        }
    }

    /** Lists those whose name begins with that word, or all for the empty one. False if there are none. */
    static boolean list(Call call, String firstWord) {
        List<Syntax> found = Dispatcher.COMMANDS.stream()
                .filter(command -> Dispatcher.isAllowed(call.sender(), command))
                .map(Command::syntax)
                .filter(syntax ->
                        firstWord.isEmpty() || syntax.words().getFirst().equalsIgnoreCase(firstWord))
                .toList();
        for (Syntax syntax : found) {
            call.say(Tone.QUIET, "line.help", link(syntax), call.messages().plain("help." + syntax.key()));
        }
        return !found.isEmpty();
    }

    static Messages.Link link(Syntax syntax) {
        return new Messages.Link(syntax.usage(), "/corbel " + syntax.name() + " ");
    }
}
