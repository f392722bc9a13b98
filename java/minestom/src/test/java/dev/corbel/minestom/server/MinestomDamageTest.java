package dev.corbel.minestom.server;

import dev.corbel.contract.DamageContract;
import dev.corbel.contract.DamageDriver;
import java.nio.file.Path;

final class MinestomDamageTest extends DamageContract {
    @Override
    protected DamageDriver newDriver(Path folder) {
        return new MinestomDriver(folder);
    }
}
