package dev.corbel.minestom;

import dev.corbel.contract.Driver;
import dev.corbel.contract.MonitorContract;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;

final class MinestomMonitorTest extends MonitorContract {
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
