package dev.corbel.minestom.server;

import dev.corbel.contract.AdapterContract;
import dev.corbel.contract.Driver;
import java.nio.file.Path;

final class MinestomContractTest extends AdapterContract {
    @Override
    protected Driver newDriver(Path folder) {
        return new MinestomDriver(folder);
    }
}
