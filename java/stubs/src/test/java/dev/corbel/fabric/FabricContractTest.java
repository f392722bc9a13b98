package dev.corbel.fabric;

import dev.corbel.contract.AdapterContract;
import dev.corbel.contract.Driver;
import java.nio.file.Path;

final class FabricContractTest extends AdapterContract {
    @Override
    protected Driver newDriver(Path folder) {
        return new FabricDriver(folder);
    }
}
