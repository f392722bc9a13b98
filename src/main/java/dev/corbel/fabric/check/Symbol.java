package dev.corbel.fabric.check;

import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A field, method or constructor of another party, as one of Corbel's classes refers to it.
 *
 * @param owner an internal name, such as {@code net/minecraft/core/BlockPos}
 */
public record Symbol(Use use, String owner, String name, String descriptor) {
    private static final Pattern BY_NAME = Pattern.compile("L([\\w/$]+);(\\w+)(?::(\\S+)|(\\(\\S*\\)\\S+))");

    /** What the JVM insists on when it links the reference. */
    public enum Use {
        INSTANCE,
        STATIC,
        INSTANCE_OF_INTERFACE,
        STATIC_OF_INTERFACE,
        /** A mixin's target or a reflected member: the owner itself must declare it, but it may be private. */
        BY_NAME
    }

    /** Reads Mixin's notation: {@code Lowner;method(parameters)result} or {@code Lowner;field:type}. */
    public static Optional<Symbol> parse(String text) {
        Matcher match = BY_NAME.matcher(text);
        if (!match.matches()) {
            return Optional.empty();
        }
        String descriptor = match.group(3) != null ? match.group(3) : match.group(4);
        return Optional.of(new Symbol(Use.BY_NAME, match.group(1), match.group(2), descriptor));
    }

    public boolean isField() {
        return !descriptor.startsWith("(");
    }

    public boolean isStatic() {
        return use == Use.STATIC || use == Use.STATIC_OF_INTERFACE;
    }

    public boolean isOfInterface() {
        return use == Use.INSTANCE_OF_INTERFACE || use == Use.STATIC_OF_INTERFACE;
    }

    @Override
    public String toString() {
        String member = owner.replace('/', '.') + "." + name;
        if (isField()) {
            return ClassDesc.ofDescriptor(descriptor).displayName() + " " + member;
        }
        MethodTypeDesc type = MethodTypeDesc.ofDescriptor(descriptor);
        return type.parameterList().stream()
                .map(ClassDesc::displayName)
                .collect(Collectors.joining(", ", type.returnType().displayName() + " " + member + "(", ")"));
    }
}
