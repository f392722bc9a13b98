package dev.corbel.fabric.show;

import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.Vec3;
import java.util.List;
import net.minecraft.core.particles.BlockParticleOption;
import net.minecraft.core.particles.ParticleOptions;
import net.minecraft.core.particles.ParticleType;
import net.minecraft.core.particles.ParticleTypes;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.network.protocol.game.ClientboundLevelParticlesPacket;
import net.minecraft.resources.Identifier;
import net.minecraft.world.level.block.Block;
import org.jspecify.annotations.Nullable;

final class Particles {
    private Particles() {}

    static void show(
            HostPlayer viewer, String id, int state, Vec3 at, Vec3 spread, float speed, int count, boolean far) {
        ParticleOptions particle = find(id, state);
        if (particle != null) {
            FabricPlayer.send(
                    viewer,
                    new ClientboundLevelParticlesPacket(
                            particle,
                            far,
                            far,
                            at.x(),
                            at.y(),
                            at.z(),
                            (float) spread.x(),
                            (float) spread.y(),
                            (float) spread.z(),
                            speed,
                            count));
        }
    }

    /** Options that do not fit their type would fail to encode, and cost the player their connection. */
    private static @Nullable ParticleOptions find(String id, int state) {
        ParticleType<?> type = BuiltInRegistries.PARTICLE_TYPE.getValue(Identifier.parse(id));
        if (type instanceof ParticleOptions simple) {
            return simple;
        }
        for (ParticleType<BlockParticleOption> ofBlock : List.of(ParticleTypes.BLOCK, ParticleTypes.FALLING_DUST)) {
            if (ofBlock.equals(type) && state != HostPlayer.NO_STATE) {
                return new BlockParticleOption(ofBlock, Block.stateById(state));
            }
        }
        return null;
    }
}
