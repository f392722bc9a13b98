package dev.corbel.fabric;

import dev.corbel.gametest.CorbelGameTest;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.fabricmc.fabric.api.gametest.v1.GameTest;
import net.minecraft.core.BlockPos;
import net.minecraft.gametest.framework.GameTestHelper;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The tests that are meant for the real game pass on the stand-in. */
class GameTestsTest {
    static Stream<Method> gameTests() {
        return Stream.of(CorbelGameTest.class.getMethods())
                .filter(method -> method.isAnnotationPresent(GameTest.class));
    }

    @ParameterizedTest
    @MethodSource("gameTests")
    void passes(Method test, @TempDir Path folder) throws ReflectiveOperationException {
        FabricDriver driver = new FabricDriver(folder);
        driver.start();
        try {
            GameTestHelper helper = new GameTestHelper(driver.game.level, new BlockPos(4, 70, 4));
            test.invoke(new CorbelGameTest(), helper);
            for (int left = test.getAnnotation(GameTest.class).maxTicks(); !hasSucceeded(helper, left); left--) {
                driver.tick();
            }
        } finally {
            driver.stop();
        }
    }

    private static boolean hasSucceeded(GameTestHelper helper, int ticksLeft) {
        try {
            helper.success.run();
            return true;
        } catch (AssertionError notYet) {
            if (ticksLeft == 0) {
                throw notYet;
            }
            return false;
        }
    }
}
