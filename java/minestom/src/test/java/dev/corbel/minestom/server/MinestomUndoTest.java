package dev.corbel.minestom.server;

import dev.corbel.contract.DamageDriver;
import dev.corbel.contract.UndoContract;
import java.nio.file.Path;

final class MinestomUndoTest extends UndoContract {
    @Override
    protected DamageDriver newDriver(Path folder) {
        return new MinestomDriver(folder);
    }
}
