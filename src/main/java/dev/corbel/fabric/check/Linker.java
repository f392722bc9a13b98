package dev.corbel.fabric.check;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;

/** Resolves symbols as the JVM would, without running any of the game's code. */
final class Linker {
    private final ClassLoader game;

    Linker(ClassLoader game) {
        this.game = game;
    }

    boolean hasType(String internalName) {
        try {
            load(internalName);
            return true;
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }

    boolean has(Symbol symbol) {
        try {
            if (symbol.use() == Symbol.Use.BY_NAME) {
                return reach(symbol) != null;
            }
            Class<?> owner = load(symbol.owner());
            find(MethodHandles.publicLookup().in(owner), symbol, symbol.isStatic());
            return symbol.isField() || owner.isInterface() == symbol.isOfInterface();
        } catch (ReflectiveOperationException | TypeNotPresentException | LinkageError e) {
            return false;
        }
    }

    /** False only if it is certain that Mixin has merged none of Corbel's handlers into a class. */
    boolean isMixedInto(String internalName) {
        try {
            return Arrays.stream(load(internalName).getDeclaredMethods())
                    .anyMatch(method -> method.getName().contains("corbel$"));
        } catch (ClassNotFoundException e) {
            return false;
        } catch (LinkageError e) {
            // Another mod has added a method whose types are absent, such as a client's on a server.
            return true;
        }
    }

    /**
     * A getter or a method of any visibility. Reflection would resolve the class's other members too, and fail for what
     * other mods have added to it.
     */
    MethodHandle reach(Symbol symbol) throws ReflectiveOperationException {
        Class<?> owner = load(symbol.owner());
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        MethodHandle member;
        try {
            member = find(lookup, symbol, false);
        } catch (IllegalAccessException isStatic) {
            member = find(lookup, symbol, true);
        }
        if (lookup.revealDirect(member).getDeclaringClass() != owner) {
            throw new NoSuchMethodException(symbol + " is only inherited");
        }
        return member;
    }

    private MethodHandle find(MethodHandles.Lookup lookup, Symbol symbol, boolean isStatic)
            throws ReflectiveOperationException {
        Class<?> owner = load(symbol.owner());
        String name = symbol.name();
        if (symbol.isField()) {
            Class<?> type = MethodType.fromMethodDescriptorString("()" + symbol.descriptor(), game)
                    .returnType();
            return isStatic ? lookup.findStaticGetter(owner, name, type) : lookup.findGetter(owner, name, type);
        }
        MethodType type = MethodType.fromMethodDescriptorString(symbol.descriptor(), game);
        if (name.equals("<init>")) {
            return lookup.findConstructor(owner, type);
        }
        return isStatic ? lookup.findStatic(owner, name, type) : lookup.findVirtual(owner, name, type);
    }

    private Class<?> load(String internalName) throws ClassNotFoundException {
        return Class.forName(internalName.replace('/', '.'), false, game);
    }
}
