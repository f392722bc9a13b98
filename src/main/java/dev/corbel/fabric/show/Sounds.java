package dev.corbel.fabric.show;

import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.Vec3;
import java.util.concurrent.ThreadLocalRandom;
import net.minecraft.core.Holder;
import net.minecraft.network.protocol.game.ClientboundSoundPacket;
import net.minecraft.resources.Identifier;
import net.minecraft.sounds.SoundEvent;
import net.minecraft.sounds.SoundSource;

final class Sounds {
    private Sounds() {}

    static void play(HostPlayer listener, String id, boolean isWeather, Vec3 at, float volume, float pitch) {
        Holder<SoundEvent> sound = Holder.direct(SoundEvent.createVariableRangeEvent(Identifier.parse(id)));
        SoundSource source = isWeather ? SoundSource.WEATHER : SoundSource.BLOCKS;
        long variant = ThreadLocalRandom.current().nextLong();
        FabricPlayer.send(
                listener, new ClientboundSoundPacket(sound, source, at.x(), at.y(), at.z(), volume, pitch, variant));
    }
}
