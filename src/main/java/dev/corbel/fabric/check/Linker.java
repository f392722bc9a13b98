package dev.corbel.fabric.check;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Resolves symbols as the JVM would, without running any of the game's code. */
public final class Linker {
    private final ClassLoader game;

    public Linker(ClassLoader game) {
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
                return (symbol.isField() ? field(symbol) : method(symbol)) != null;
            }
            return link(symbol, load(symbol.owner()));
        } catch (ReflectiveOperationException | TypeNotPresentException | LinkageError e) {
            return false;
        }
    }

    /** Whether Mixin has merged one of Corbel's handlers into a class. */
    boolean isMixedInto(String internalName) {
        try {
            return Arrays.stream(load(internalName).getDeclaredMethods())
                    .anyMatch(method -> method.getName().contains("corbel$"));
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }

    /** A field of any visibility, ready for use. */
    public Field field(Symbol symbol) throws ReflectiveOperationException {
        Field field = load(symbol.owner()).getDeclaredField(symbol.name());
        if (!field.getType().descriptorString().equals(symbol.descriptor())) {
            throw new NoSuchFieldException(symbol.toString());
        }
        field.setAccessible(true);
        return field;
    }

    /** A method of any visibility, ready for use. */
    public Method method(Symbol symbol) throws ReflectiveOperationException {
        MethodType type = MethodType.fromMethodDescriptorString(symbol.descriptor(), game);
        Method method = load(symbol.owner()).getDeclaredMethod(symbol.name(), type.parameterArray());
        if (method.getReturnType() != type.returnType()) {
            throw new NoSuchMethodException(symbol.toString());
        }
        method.setAccessible(true);
        return method;
    }

    private boolean link(Symbol symbol, Class<?> owner) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.publicLookup().in(owner);
        String name = symbol.name();
        if (symbol.isField()) {
            Class<?> type = MethodType.fromMethodDescriptorString("()" + symbol.descriptor(), game)
                    .returnType();
            return (symbol.isStatic()
                            ? lookup.findStaticGetter(owner, name, type)
                            : lookup.findGetter(owner, name, type))
                    != null;
        }
        MethodType type = MethodType.fromMethodDescriptorString(symbol.descriptor(), game);
        if (name.equals("<init>")) {
            lookup.findConstructor(owner, type);
        } else if (symbol.isStatic()) {
            lookup.findStatic(owner, name, type);
        } else {
            lookup.findVirtual(owner, name, type);
        }
        return owner.isInterface() == symbol.isOfInterface();
    }

    private Class<?> load(String internalName) throws ClassNotFoundException {
        return Class.forName(internalName.replace('/', '.'), false, game);
    }
}
