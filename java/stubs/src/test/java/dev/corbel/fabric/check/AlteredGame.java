package dev.corbel.fabric.check;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Another version of the game: a second copy of the stand-in and the adapter, without some classes or members. */
final class AlteredGame extends ClassLoader {
    /** In place of a member's name: all that Corbel's mixins have added. */
    static final String HOOKS = "hooks";

    private final Set<String> removed;

    /** Each is a class's simple name, or that, a dot and a member's name. */
    AlteredGame(String... removed) {
        super(AlteredGame.class.getClassLoader());
        this.removed = Set.copyOf(List.of(removed));
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        String path = name.replace('.', '/');
        // The core stays shared, since a process can load its native library only once.
        if (!SelfCheck.isGames(path) && !path.startsWith(Feature.PACKAGE) && !path.startsWith("standin/")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : define(name, path);
    }

    private Class<?> define(String name, String path) throws ClassNotFoundException {
        String simple = name.substring(name.lastIndexOf('.') + 1);
        try (InputStream in = getResourceAsStream(path + ".class")) {
            if (in == null || removed.contains(simple)) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = ClassFile.of()
                    .transformClass(
                            ClassFile.of().parse(in.readAllBytes()),
                            ClassTransform.dropping(element -> switch (element) {
                                case MethodModel method ->
                                    removed.contains(simple + "."
                                            + method.methodName().stringValue().replaceAll(".*corbel\\$.*", HOOKS));
                                case FieldModel field -> removed.contains(simple + "." + field.fieldName());
                                default -> false;
                            }));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** Runs a scenario on this version. */
    Object run(Class<? extends Function<Path, Object>> scenario, Path folder) throws ReflectiveOperationException {
        return loadClass(scenario.getName())
                .getMethod("apply", Path.class)
                .invoke(loadClass(scenario.getName()).getConstructor().newInstance(), folder);
    }
}
