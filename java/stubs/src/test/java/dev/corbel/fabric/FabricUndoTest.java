package dev.corbel.fabric;

import dev.corbel.contract.DamageDriver;
import dev.corbel.contract.UndoContract;
import java.nio.file.Path;

final class FabricUndoTest extends UndoContract {
    @Override
    protected DamageDriver newDriver(Path folder) {
        return new FabricDriver(folder);
    }
}
