package dev.corbel.fabric;

import dev.corbel.contract.Driver;
import dev.corbel.contract.MonitorContract;
import java.nio.file.Path;

final class FabricMonitorTest extends MonitorContract {
    @Override
    protected Driver newDriver(Path folder) {
        return new FabricDriver(folder);
    }
}
