package dev.corbel.command;

import dev.corbel.host.Sender;
import java.util.List;

/** One argument of a command, which takes a fixed number of words. {@link Parameters} has the kinds. */
record Parameter<T>(String label, int wordCount, boolean isOptional, Parser<T> parser, Suggester suggester) {
    interface Parser<T> {
        T parse(Sender sender, List<String> words) throws Refusal;
    }

    interface Suggester {
        /** For the argument's word with that index. */
        List<String> suggest(Call call, int index) throws Refusal;
    }

    Parameter<T> optional() {
        return new Parameter<>(label, wordCount, true, parser, suggester);
    }

    Parameter<T> completedBy(Suggester other) {
        return new Parameter<>(label, wordCount, isOptional, parser, other);
    }

    String usage() {
        return isOptional ? "[" + label + "]" : "<" + label + ">";
    }
}
