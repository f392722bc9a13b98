package dev.corbel.minestom.adapter;

import dev.corbel.host.HostPlayer;
import dev.corbel.host.Text;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import net.kyori.adventure.sound.Sound;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TextComponent;
import net.kyori.adventure.text.event.ClickEvent;
import net.kyori.adventure.text.format.TextColor;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.TransactionOption;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.server.play.BlockBreakAnimationPacket;
import net.minestom.server.network.packet.server.play.ParticlePacket;
import net.minestom.server.network.packet.server.play.SoundEffectPacket;
import net.minestom.server.particle.Particle;
import net.minestom.server.sound.SoundEvent;
import net.minestom.server.utils.block.BlockIterator;
import org.jspecify.annotations.Nullable;

/** A player's client keeps its displays over a respawn here, so one of these lasts for the whole visit. */
record MinestomPlayer(Player player) implements HostPlayer {
    private static final int OPERATOR_LEVEL = 2;

    static Component component(Text text) {
        TextComponent.Builder line = Component.text();
        for (Text.Span span : text.spans()) {
            line.append(Component.text(span.text(), TextColor.color(span.rgb()))
                    .clickEvent(span.suggestion() == null ? null : ClickEvent.suggestCommand(span.suggestion()))
                    .hoverEvent(span.hover() == null ? null : Component.text(span.hover())));
        }
        return line.build();
    }

    @Override
    public UUID uuid() {
        return player.getUuid();
    }

    @Override
    public String name() {
        return player.getUsername();
    }

    @Override
    public boolean hasPermission(String node, boolean isForEveryone) {
        return isForEveryone || player.getPermissionLevel() >= OPERATOR_LEVEL;
    }

    @Override
    public boolean isCreative() {
        return player.getGameMode() == GameMode.CREATIVE;
    }

    @Override
    public Vec3 position() {
        return Points.vector(player.getPosition());
    }

    @Override
    public float yawDeg() {
        return player.getPosition().yaw();
    }

    @Override
    public @Nullable Pos lookedAtBlock(int reach) {
        List<Pos> sight = lineOfSight(reach);
        return sight.isEmpty() ? null : sight.getLast();
    }

    @Override
    public @Nullable Pos lookedAtCell(int reach) {
        List<Pos> sight = lineOfSight(reach);
        return sight.size() < 2 ? null : sight.get(sight.size() - 2);
    }

    /** The cells from the eyes to the first block, or none if no loaded block is in reach. */
    private List<Pos> lineOfSight(int reach) {
        Instance instance = player.getInstance();
        List<Pos> cells = new ArrayList<>();
        for (Iterator<Point> ray = new BlockIterator(player, reach); ray.hasNext(); ) {
            Point point = ray.next();
            if (instance == null || !instance.isChunkLoaded(point)) {
                break;
            }
            cells.add(Points.cell(point));
            if (!instance.getBlock(point).isAir()) {
                return List.copyOf(cells);
            }
        }
        return List.of();
    }

    @Override
    public boolean pay(String item, int count) {
        Material material = Material.fromKey(item);
        return material != null
                && (count == 0
                        || player.getInventory()
                                .takeItemStack(ItemStack.of(material, count), TransactionOption.ALL_OR_NOTHING));
    }

    @Override
    public void repay(String item, int count) {
        ItemStack stack = ItemStack.of(Objects.requireNonNull(Material.fromKey(item), item), count);
        ItemStack left = player.getInventory().addItemStack(stack, TransactionOption.ALL);
        if (!left.isAir()) {
            MinestomItem.spawn(player.getInstance(), player.getPosition(), left);
        }
    }

    @Override
    public int heldState() {
        Block block = player.getItemInMainHand().material().block();
        return block == null ? NO_STATE : block.stateId();
    }

    @Override
    public void sendChat(Text text) {
        player.sendMessage(component(text));
    }

    @Override
    public void sendActionBar(Text text) {
        player.sendActionBar(component(text));
    }

    @Override
    public void showParticles(String id, int state, Vec3 at, Vec3 spread, float speed, int count, boolean far) {
        Particle particle = switch (Objects.requireNonNull(Particle.fromKey(id), id)) {
            case Particle.Block chips -> chips.withBlock(MinestomBlocks.of(state));
            case Particle.FallingDust dust -> dust.withBlock(MinestomBlocks.of(state));
            case Particle plain -> plain;
        };
        player.sendPacket(new ParticlePacket(particle, far, far, Points.of(at), Points.of(spread), speed, count));
    }

    @Override
    public void playSound(String id, boolean isWeather, Vec3 at, float volume, float pitch) {
        SoundEvent sound = Objects.requireNonNull(SoundEvent.fromKey(id), id);
        Sound.Source source = isWeather ? Sound.Source.WEATHER : Sound.Source.BLOCK;
        // The seed picks one of the sound's recordings.
        player.sendPacket(new SoundEffectPacket(sound, source, Points.of(at), volume, pitch, at.hashCode()));
    }

    @Override
    public void showCrack(int id, Pos pos, int stage) {
        player.sendPacket(new BlockBreakAnimationPacket(id, Points.of(pos), (byte) stage));
    }
}
