package dev.corbel.command;

import dev.corbel.host.Sender;
import java.util.List;

/**
 * One subcommand of {@code /corbel}. To add one, write its class, list it in {@link Dispatcher}, and give it a line of
 * help under {@code help.NAME} in the language file. Its usage, completion and permission node follow from its syntax.
 */
interface Command {
    String NODE_PREFIX = "corbel.command.";

    Syntax syntax();

    void run(Call call) throws Refusal;

    /** Whether this sender may use an operators' command all the same, unless a permission mod says otherwise. */
    default boolean isOpenTo(Sender sender) {
        return false;
    }

    /** The name can be several words. Optional parameters come last. */
    record Syntax(String name, boolean isForEveryone, List<Parameter<?>> parameters) {
        static Syntax forEveryone(String name, Parameter<?>... parameters) {
            return new Syntax(name, true, List.of(parameters));
        }

        static Syntax forOperators(String name, Parameter<?>... parameters) {
            return new Syntax(name, false, List.of(parameters));
        }

        List<String> words() {
            return List.of(name.split(" ", -1));
        }

        String key() {
            return name.replace(' ', '.');
        }

        String permission() {
            return NODE_PREFIX + key();
        }

        String usage() {
            StringBuilder usage = new StringBuilder("/corbel ").append(name);
            parameters.forEach(parameter -> usage.append(' ').append(parameter.usage()));
            return usage.toString();
        }
    }
}
