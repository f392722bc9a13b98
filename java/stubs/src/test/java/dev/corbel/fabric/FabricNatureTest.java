package dev.corbel.fabric;

import dev.corbel.contract.Driver;
import dev.corbel.contract.NatureContract;
import dev.corbel.protocol.Pos;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.minecraft.network.protocol.game.ClientboundTeleportEntityPacket;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.phys.Vec3;

final class FabricNatureTest extends NatureContract {
    private FabricDriver driver;

    private record Watched(Entity entity, Supplier<List<Vec3>> pushes) implements Body {
        @Override
        public double upwardSpeed() {
            return pushes.get().stream().mapToDouble(push -> push.y).sum();
        }

        @Override
        public boolean isPushed() {
            return pushes.get().stream().anyMatch(push -> push.x != 0 || push.y != 0 || push.z != 0);
        }

        @Override
        public boolean isHurt() {
            return entity.damage > 0;
        }
    }

    @Override
    protected Driver newDriver(Path folder) {
        driver = new FabricDriver(folder);
        return driver;
    }

    @Override
    protected Body addAnimal(Pos cell) {
        Entity animal = driver.addMob(cell);
        return new Watched(animal, () -> List.of(animal.velocity));
    }

    @Override
    protected Body player() {
        return new Watched(
                driver.player,
                () -> driver.player.connection.sent.stream()
                        .flatMap(packet -> packet instanceof ClientboundTeleportEntityPacket push
                                ? Stream.of(push.change().deltaMovement())
                                : Stream.empty())
                        .toList());
    }
}
