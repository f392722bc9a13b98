package dev.corbel.fabric;

import dev.corbel.contract.Driver;
import dev.corbel.contract.SelfTestContract;
import java.nio.file.Path;

final class FabricSelfTestTest extends SelfTestContract {
    @Override
    protected Driver newDriver(Path folder) {
        return new FabricDriver(folder);
    }
}
