package dev.corbel.minestom;

import dev.corbel.contract.Driver;
import dev.corbel.contract.SelfTestContract;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;

final class MinestomSelfTestTest extends SelfTestContract {
    @BeforeAll
    static void initMinestom() {
        System.setProperty("minestom.chunk-view-distance", "1");
        Game.initMinestom();
    }

    @Override
    protected Driver newDriver(Path folder) {
        return new MinestomDriver(folder);
    }
}
