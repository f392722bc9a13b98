package dev.corbel.fabric.mixing;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.spongepowered.asm.launch.platform.IMixinPlatformServiceAgent;
import org.spongepowered.asm.launch.platform.MixinPlatformAgentAbstract;
import org.spongepowered.asm.launch.platform.container.ContainerHandleVirtual;
import org.spongepowered.asm.launch.platform.container.IContainerHandle;
import org.spongepowered.asm.logging.ILogger;
import org.spongepowered.asm.logging.Level;
import org.spongepowered.asm.logging.LoggerAdapterAbstract;
import org.spongepowered.asm.mixin.MixinEnvironment;
import org.spongepowered.asm.mixin.transformer.IMixinTransformer;
import org.spongepowered.asm.mixin.transformer.IMixinTransformerFactory;
import org.spongepowered.asm.service.IClassBytecodeProvider;
import org.spongepowered.asm.service.IClassProvider;
import org.spongepowered.asm.service.IClassTracker;
import org.spongepowered.asm.service.IMixinAuditTrail;
import org.spongepowered.asm.service.ITransformerProvider;
import org.spongepowered.asm.service.MixinServiceAbstract;
import org.spongepowered.asm.util.IConsumer;

/** The least that Mixin needs of a loader: classes from the class path, and a log. */
public final class ClassPathService extends MixinServiceAbstract implements IClassProvider, IClassBytecodeProvider {
    static final List<String> COMPLAINTS = new ArrayList<>();

    private IConsumer<MixinEnvironment.Phase> phases;

    /** Tells Mixin which side it is on. */
    public static final class ServerSide extends MixinPlatformAgentAbstract implements IMixinPlatformServiceAgent {
        @Override
        public void init() {}

        @Override
        public String getSideName() {
            return "SERVER";
        }

        @Override
        public Collection<IContainerHandle> getMixinContainers() {
            return List.of();
        }
    }

    IMixinTransformer createTransformer() {
        return getInternal(IMixinTransformerFactory.class).createTransformer();
    }

    @Override
    public String getName() {
        return "class path";
    }

    @Override
    public boolean isValid() {
        return true;
    }

    @Override
    @SuppressWarnings("deprecation") // There is no other way in to the phases.
    public void wire(MixinEnvironment.Phase phase, IConsumer<MixinEnvironment.Phase> phases) {
        this.phases = phases;
    }

    void startGame() {
        phases.accept(MixinEnvironment.Phase.INIT);
        phases.accept(MixinEnvironment.Phase.DEFAULT);
    }

    @Override
    public IClassProvider getClassProvider() {
        return this;
    }

    @Override
    public IClassBytecodeProvider getBytecodeProvider() {
        return this;
    }

    @Override
    public ITransformerProvider getTransformerProvider() {
        return null;
    }

    @Override
    public IClassTracker getClassTracker() {
        return null;
    }

    @Override
    public IMixinAuditTrail getAuditTrail() {
        return null;
    }

    @Override
    public Collection<String> getPlatformAgents() {
        return List.of(ServerSide.class.getName());
    }

    @Override
    public IContainerHandle getPrimaryContainer() {
        return new ContainerHandleVirtual(getName());
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        return ClassLoader.getSystemResourceAsStream(name);
    }

    @Override
    @SuppressWarnings("deprecation")
    public URL[] getClassPath() {
        return new URL[0];
    }

    @Override
    public Class<?> findClass(String name) throws ClassNotFoundException {
        return findClass(name, true);
    }

    @Override
    public Class<?> findClass(String name, boolean initialize) throws ClassNotFoundException {
        return Class.forName(name, initialize, ClassLoader.getSystemClassLoader());
    }

    @Override
    public Class<?> findAgentClass(String name, boolean initialize) throws ClassNotFoundException {
        return findClass(name, initialize);
    }

    @Override
    public ClassNode getClassNode(String name) throws ClassNotFoundException, IOException {
        return getClassNode(name, true);
    }

    @Override
    public ClassNode getClassNode(String name, boolean runTransformers) throws ClassNotFoundException, IOException {
        return getClassNode(name, runTransformers, 0);
    }

    @Override
    public ClassNode getClassNode(String name, boolean runTransformers, int readerFlags)
            throws ClassNotFoundException, IOException {
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            ClassNode node = new ClassNode();
            new ClassReader(in).accept(node, readerFlags);
            return node;
        }
    }

    @Override
    protected ILogger createLogger(String name) {
        return new LoggerAdapterAbstract(name) {
            @Override
            public String getType() {
                return "list";
            }

            @Override
            public void log(Level level, String message, Object... values) {
                if (level == Level.WARN || level == Level.ERROR || level == Level.FATAL) {
                    COMPLAINTS.add(message + " " + Arrays.toString(values));
                }
            }

            @Override
            public void log(Level level, String message, Throwable cause) {
                log(level, message, new Object[] {cause});
            }

            @Override
            public void catching(Level level, Throwable cause) {
                log(level, "caught", cause);
            }

            @Override
            public <T extends Throwable> T throwing(T cause) {
                catching(Level.ERROR, cause);
                return cause;
            }
        };
    }
}
