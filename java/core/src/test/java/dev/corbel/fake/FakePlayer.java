package dev.corbel.fake;

import dev.corbel.host.Display;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.Sender;
import dev.corbel.host.Text;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Keeps what it is sent. It is also a sender of commands, with every permission but those denied. */
public final class FakePlayer implements HostPlayer, Sender {
    public final List<Text> chat = new ArrayList<>();
    public final List<String> effects = new ArrayList<>();
    public final Map<Pos, Integer> cracks = new HashMap<>();
    public final Map<Display, Display.Transform> displays = new HashMap<>();
    public final Set<String> denied = new HashSet<>();
    public Vec3 at = new Vec3(0, 0, 0);
    public boolean isCreative;
    private final UUID uuid = new UUID(0, hashCode());

    public String said() {
        return chat.stream().map(Text::plain).collect(Collectors.joining("\n"));
    }

    @Override
    public UUID uuid() {
        return uuid;
    }

    @Override
    public String name() {
        return "Tester";
    }

    @Override
    public boolean isCreative() {
        return isCreative;
    }

    @Override
    public Vec3 position() {
        return at;
    }

    @Override
    public float yawDeg() {
        return 0;
    }

    @Override
    public Pos lookedAtBlock(int reach) {
        return new Pos(11, -22, 33);
    }

    @Override
    public int heldState() {
        return NO_STATE;
    }

    @Override
    public void sendChat(Text text) {
        chat.add(text);
    }

    @Override
    public void sendActionBar(Text text) {
        chat.add(text);
    }

    @Override
    public void showParticles(String id, int state, Vec3 where, Vec3 spread, float speed, int count, boolean far) {
        effects.add(id);
    }

    @Override
    public void playSound(String id, boolean isWeather, Vec3 where, float volume, float pitch) {
        effects.add(id);
    }

    @Override
    public void showCrack(int id, Pos pos, int stage) {
        cracks.compute(pos, (_, _) -> stage < 0 ? null : stage);
    }

    @Override
    public boolean hasPermission(String node, boolean isForEveryone) {
        return !denied.contains(node);
    }

    @Override
    public String worldId() {
        return "minecraft:overworld";
    }

    @Override
    public HostPlayer player() {
        return this;
    }

    @Override
    public void send(Text text) {
        chat.add(text);
    }

    @Override
    public Pos lookedAtCell(int reach) {
        return null;
    }

    @Override
    public boolean pay(String item, int count) {
        return false;
    }

    @Override
    public void repay(String item, int count) {}
}
