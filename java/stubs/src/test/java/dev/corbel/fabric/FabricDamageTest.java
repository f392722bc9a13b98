package dev.corbel.fabric;

import dev.corbel.contract.DamageContract;
import dev.corbel.contract.DamageDriver;
import java.nio.file.Path;

final class FabricDamageTest extends DamageContract {
    @Override
    protected DamageDriver newDriver(Path folder) {
        return new FabricDriver(folder);
    }
}
