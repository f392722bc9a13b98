package dev.corbel.minestom.server;

import dev.corbel.contract.Driver;
import dev.corbel.contract.SelfTestContract;
import java.nio.file.Path;

final class MinestomSelfTestTest extends SelfTestContract {
    @Override
    protected Driver newDriver(Path folder) {
        return new MinestomDriver(folder);
    }
}
