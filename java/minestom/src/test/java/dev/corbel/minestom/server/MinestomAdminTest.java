package dev.corbel.minestom.server;

import dev.corbel.contract.AdminContract;
import dev.corbel.contract.Driver;
import java.nio.file.Path;

final class MinestomAdminTest extends AdminContract {
    @Override
    protected Driver newDriver(Path folder) {
        return new MinestomDriver(folder);
    }
}
