package dev.corbel.minestom;

import dev.corbel.contract.DamageDriver;
import dev.corbel.contract.UndoContract;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;

final class MinestomUndoTest extends UndoContract {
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
