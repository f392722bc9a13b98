package dev.corbel.fabric.mixing;

import com.llamalad7.mixinextras.MixinExtrasBootstrap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.spongepowered.asm.launch.MixinBootstrap;
import org.spongepowered.asm.mixin.Mixins;
import org.spongepowered.asm.mixin.transformer.IMixinTransformer;
import org.spongepowered.asm.service.MixinService;

/** Does ahead of time what the loader does as classes load: writes the stand-in's classes with the mixins applied. */
public final class ApplyMixins {
    private ApplyMixins() {}

    public static void main(String[] arguments) throws IOException {
        MixinBootstrap.init();
        ClassPathService service = (ClassPathService) MixinService.getService();
        IMixinTransformer transformer = service.createTransformer();
        MixinExtrasBootstrap.init();
        Mixins.addConfiguration("corbel.mixins.json");
        var config = Mixins.getConfigs().iterator().next().getConfig();
        service.startGame();
        // Mixin reads its configs when it is shown its first class.
        transform(service, transformer, "net.minecraft.core.BlockPos");

        Set<String> targets = new TreeSet<>(config.getTargets());
        for (String target : targets) {
            Path out = Path.of(arguments[0]).resolve(fileOf(target));
            Files.createDirectories(out.getParent());
            Files.write(out, transform(service, transformer, target));
        }
        // The mod lets a hook fail so that a server still starts. Here that must fail the build.
        if (targets.isEmpty() || !ClassPathService.COMPLAINTS.isEmpty()) {
            throw new IllegalStateException("Mixin found " + targets + " and said: " + ClassPathService.COMPLAINTS);
        }
    }

    private static byte[] transform(ClassPathService service, IMixinTransformer transformer, String name)
            throws IOException {
        try (InputStream in = service.getResourceAsStream(fileOf(name))) {
            return transformer.transformClassBytes(name, name, in.readAllBytes());
        }
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }
}
