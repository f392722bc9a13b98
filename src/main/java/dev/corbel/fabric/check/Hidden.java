package dev.corbel.fabric.check;

import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reaches members that are private, or belong to a mod that may be absent. Give each as one string in Mixin's notation,
 * since that is how the self-check finds it.
 */
public final class Hidden {
    private static final Linker LINKER = new Linker(Hidden.class.getClassLoader());
    private static final Map<String, MethodHandle> FOUND = new ConcurrentHashMap<>();

    private Hidden() {}

    /** Reads a field or calls a method. Unless that is static, the first argument is its object. */
    public static Object use(String member, @Nullable Object... arguments) {
        try {
            MethodHandle handle = FOUND.get(member);
            if (handle == null) {
                handle = LINKER.reach(Symbol.parse(member).orElseThrow());
                FOUND.put(member, handle);
            }
            return handle.invokeWithArguments(arguments);
        } catch (Throwable fault) {
            throw new IllegalStateException("Could not use " + member, fault);
        }
    }
}
