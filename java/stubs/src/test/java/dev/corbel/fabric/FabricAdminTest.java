package dev.corbel.fabric;

import dev.corbel.contract.AdminContract;
import dev.corbel.contract.Driver;
import java.nio.file.Path;

final class FabricAdminTest extends AdminContract {
    @Override
    protected Driver newDriver(Path folder) {
        return new FabricDriver(folder);
    }
}
