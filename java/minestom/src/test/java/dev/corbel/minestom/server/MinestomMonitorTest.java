package dev.corbel.minestom.server;

import dev.corbel.contract.Driver;
import dev.corbel.contract.MonitorContract;
import java.nio.file.Path;

final class MinestomMonitorTest extends MonitorContract {
    @Override
    protected Driver newDriver(Path folder) {
        return new MinestomDriver(folder);
    }
}
