package dev.corbel.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Batches of events as text, so that two can be compared and their difference read. */
public final class Batches {
    private Batches() {}

    public static String drain(EventBuffer events) {
        StringBuilder text = new StringBuilder();
        events.drain(batch -> text.append(text(batch)).length());
        return text.toString();
    }

    public static String written(Consumer<ByteBuffer> writer) {
        ByteBuffer out = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
        writer.accept(out);
        return text(out);
    }

    private static String text(ByteBuffer batch) {
        return StandardCharsets.ISO_8859_1
                .decode(batch.flip())
                .chars()
                .mapToObj(each -> each >= ' ' && each < 127 ? Character.toString(each) : "<" + each + ">")
                .collect(Collectors.joining());
    }
}
