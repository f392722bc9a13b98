package dev.corbel.fabric.check;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reaches members that are private, or belong to a mod that may be absent. Give each as one string in Mixin's notation,
 * since that is how the self-check finds it.
 */
public final class Hidden {
    private static final Linker LINKER = new Linker(Hidden.class.getClassLoader());
    private static final Map<String, Field> FIELDS = new ConcurrentHashMap<>();
    private static final Map<String, Method> METHODS = new ConcurrentHashMap<>();

    private Hidden() {}

    /** The target is null for a static field. */
    public static Object get(String field, @Nullable Object target) {
        try {
            Field found = FIELDS.get(field);
            if (found == null) {
                found = LINKER.field(Symbol.parse(field).orElseThrow());
                FIELDS.put(field, found);
            }
            return found.get(target);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Could not read " + field, e);
        }
    }

    /** The target is null for a static method. */
    public static Object call(String method, @Nullable Object target, @Nullable Object... arguments) {
        try {
            Method found = METHODS.get(method);
            if (found == null) {
                found = LINKER.method(Symbol.parse(method).orElseThrow());
                METHODS.put(method, found);
            }
            return found.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Could not call " + method, e);
        }
    }
}
