package dev.corbel.minestom;

import dev.corbel.contract.DamageContract;
import dev.corbel.contract.DamageDriver;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;

final class MinestomDamageTest extends DamageContract {
    @BeforeAll
    static void initMinestom() {
        System.setProperty("minestom.chunk-view-distance", "1");
        Game.initMinestom();
    }

    @Override
    protected DamageDriver newDriver(Path folder) {
        return new MinestomDriver(folder);
    }
}
