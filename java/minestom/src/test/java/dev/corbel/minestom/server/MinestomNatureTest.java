package dev.corbel.minestom.server;

import dev.corbel.contract.Driver;
import dev.corbel.contract.NatureContract;
import dev.corbel.protocol.Pos;
import java.nio.file.Path;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.instance.Instance;

final class MinestomNatureTest extends NatureContract {
    private record Watched(LivingEntity entity) implements Body {
        @Override
        public double upwardSpeed() {
            return entity.getVelocity().y();
        }

        @Override
        public boolean isPushed() {
            return !entity.getVelocity().isZero();
        }

        @Override
        public boolean isHurt() {
            return entity.getLastDamageSource() != null;
        }
    }

    @Override
    protected Driver newDriver(Path folder) {
        return new MinestomDriver(folder);
    }

    @Override
    protected Body addAnimal(Pos cell) {
        LivingEntity cow = new LivingEntity(EntityType.COW);
        cow.setNoGravity(true);
        cow.setInstance(instance(), new Vec(cell.x() + 0.5, cell.y(), cell.z() + 0.5))
                .join();
        return new Watched(cow);
    }

    @Override
    protected Body player() {
        return new Watched(instance().getPlayers().iterator().next());
    }

    private static Instance instance() {
        return MinecraftServer.getInstanceManager().getInstances().stream()
                .filter(instance -> !instance.getPlayers().isEmpty())
                .findFirst()
                .orElseThrow();
    }
}
