package dev.corbel.fabric.show;

import dev.corbel.fabric.check.Feature;
import dev.corbel.fabric.command.Permissions;
import dev.corbel.fabric.world.Places;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.Text;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.util.UUID;
import net.minecraft.network.protocol.Packet;
import net.minecraft.network.protocol.game.ClientGamePacketListener;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.phys.BlockHitResult;
import net.minecraft.world.phys.HitResult;
import org.jspecify.annotations.Nullable;

public record FabricPlayer(ServerPlayer player, Outbox outbox) implements HostPlayer {
    /** The game calls a player equal to the one who respawns in their place, whose client has forgotten everything. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return other instanceof FabricPlayer that && that.player == player;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(player);
    }

    @Override
    public UUID uuid() {
        return player.getUUID();
    }

    @Override
    public String name() {
        return player.getPlainTextName();
    }

    @Override
    public boolean hasPermission(String node, boolean isForEveryone) {
        return Feature.PERMISSIONS.isOn() ? Permissions.allow(player, node, isForEveryone) : isForEveryone;
    }

    @Override
    public boolean isCreative() {
        return player.isCreative();
    }

    @Override
    public Vec3 position() {
        return Places.fromGame(player.position());
    }

    @Override
    public float yawDeg() {
        return player.getYRot();
    }

    @Override
    public @Nullable Pos lookedAtBlock(int reach) {
        BlockHitResult hit = look(reach);
        return hit == null ? null : Places.fromGame(hit.getBlockPos());
    }

    @Override
    public @Nullable Pos lookedAtCell(int reach) {
        BlockHitResult hit = look(reach);
        return hit == null ? null : Places.fromGame(hit.getBlockPos().relative(hit.getDirection()));
    }

    private @Nullable BlockHitResult look(int reach) {
        Vec3 at = position();
        // The game's ray loads the chunks that it enters.
        for (int safe = reach; safe > 0; safe /= 2) {
            if (Places.isLoadedAround(player.level(), (int) Math.floor(at.x()), (int) Math.floor(at.z()), safe + 1)) {
                return player.pick(safe, 1, false) instanceof BlockHitResult hit
                                && hit.getType() == HitResult.Type.BLOCK
                        ? hit
                        : null;
            }
        }
        return null;
    }

    @Override
    public boolean pay(String item, int count) {
        return Feature.PAYMENTS.isOn() && Payments.take(player, item, count);
    }

    @Override
    public void repay(String item, int count) {
        if (Feature.PAYMENTS.isOn()) {
            Payments.giveBack(player, item, count);
        }
    }

    @Override
    public int heldState() {
        BlockState state = Block.byItem(player.getMainHandItem().getItem()).defaultBlockState();
        return state.isAir() ? NO_STATE : Block.getId(state);
    }

    @Override
    public void sendChat(Text text) {
        player.sendSystemMessage(Chat.toGame(text));
    }

    @Override
    public void sendActionBar(Text text) {
        player.sendOverlayMessage(Chat.toGame(text));
    }

    @Override
    public void showParticles(String id, int state, Vec3 at, Vec3 spread, float speed, int count, boolean far) {
        if (Feature.PARTICLES.isOn()) {
            Particles.show(this, id, state, at, spread, speed, count, far);
        }
    }

    @Override
    public void playSound(String id, boolean isWeather, Vec3 at, float volume, float pitch) {
        if (Feature.SOUNDS.isOn()) {
            Sounds.play(this, id, isWeather, at, volume, pitch);
        }
    }

    @Override
    public void showCrack(int id, Pos pos, int stage) {
        if (Feature.CRACKS.isOn()) {
            Cracks.show(this, id, pos, stage);
        }
    }

    static void send(HostPlayer viewer, Packet<? super ClientGamePacketListener> packet) {
        FabricPlayer own = (FabricPlayer) viewer;
        own.outbox.add(own.player, packet);
    }
}
