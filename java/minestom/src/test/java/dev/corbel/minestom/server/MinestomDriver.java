package dev.corbel.minestom.server;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.Corbel;
import dev.corbel.contract.DamageDriver;
import dev.corbel.host.HostItem;
import dev.corbel.minestom.adapter.Box;
import dev.corbel.minestom.adapter.Containers;
import dev.corbel.minestom.adapter.Points;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.suggestion.SuggestionEntry;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.Weather;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.instance.block.BlockHandler;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.listener.TabCompleteListener;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.network.packet.server.play.ActionBarPacket;
import net.minestom.server.network.packet.server.play.BlockBreakAnimationPacket;
import net.minestom.server.network.packet.server.play.DestroyEntitiesPacket;
import net.minestom.server.network.packet.server.play.SpawnEntityPacket;
import net.minestom.server.network.packet.server.play.SystemChatPacket;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerConnection;

/** Drives the embedded server's game with a real Minestom player, whose packets are kept instead of sent. */
final class MinestomDriver implements DamageDriver {
    static {
        System.setProperty("minestom.chunk-view-distance", "1");
        Game.initMinestom();
    }

    private final Path folder;
    private Game game;
    private Script script;
    private Client client;
    private Player player;
    private Map<String, Integer> itemsAtStop;

    private static final class Client extends PlayerConnection {
        final List<String> chat = new CopyOnWriteArrayList<>();
        final List<String> actionBar = new CopyOnWriteArrayList<>();
        final Set<Integer> displays = ConcurrentHashMap.newKeySet();
        final Map<Pos, Integer> cracks = new ConcurrentHashMap<>();

        @Override
        public void sendPacket(SendablePacket packet) {
            switch (packet) {
                case SystemChatPacket line -> chat.add(plain(line.message()));
                case ActionBarPacket line -> actionBar.add(plain(line.text()));
                case SpawnEntityPacket spawn
                when spawn.type().equals(EntityType.BLOCK_DISPLAY) -> displays.add(spawn.entityId());
                case DestroyEntitiesPacket destroy -> destroy.entityIds().forEach(displays::remove);
                case BlockBreakAnimationPacket crack -> {
                    var at = crack.blockPosition();
                    cracks.compute(
                            new Pos(at.blockX(), at.blockY(), at.blockZ()),
                            (_, _) -> crack.destroyStage() < 0 ? null : Integer.valueOf(crack.destroyStage()));
                }
                default -> {}
            }
        }

        @Override
        public SocketAddress getRemoteAddress() {
            return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        }

        private static String plain(Component text) {
            return PlainTextComponentSerializer.plainText().serialize(text);
        }
    }

    MinestomDriver(Path folder) {
        this.folder = folder;
    }

    @Override
    public void start() {
        game = new Game(folder, new Terrain.Layers(_ -> Block.AIR), false);
        script = new Script(game.world());
        itemsAtStop = null;
        client = new Client();
        player = new Player(client, new GameProfile(new UUID(0, 2), "Tester"));
        client.setPlayer(player);
        player.setNoGravity(true);
        player.setInstance(game.world().instance(), Points.of(PLAYER_POS).asPos())
                .join();
    }

    @Override
    public void stop() {
        if (itemsAtStop == null) {
            itemsAtStop = game.stop();
        }
    }

    @Override
    public Corbel corbel() {
        return game.corbel();
    }

    @Override
    public void tick() {
        game.tick();
    }

    @Override
    public void save() {
        game.save();
    }

    @Override
    public void loadChunk(int chunkX, int chunkZ) {
        game.load(cell(new Pos(chunkX << 4, 0, chunkZ << 4)));
    }

    @Override
    public void unloadChunk(int chunkX, int chunkZ) {
        game.unload(cell(new Pos(chunkX << 4, 0, chunkZ << 4)));
    }

    @Override
    public int loadedChunkCount() {
        return game.world().instance().getChunks().size();
    }

    @Override
    public void set(Pos pos, String state) {
        script.fill(cell(pos), Block.fromState(state));
    }

    @Override
    public void place(Pos pos, String state) {
        Instance instance = game.world().instance();
        assertTrue(instance.placeBlock(new BlockHandler.PlayerPlacement(
                Block.fromState(state),
                Block.AIR,
                instance,
                Points.of(pos),
                player,
                PlayerHand.MAIN,
                BlockFace.TOP,
                0,
                0,
                0)));
    }

    @Override
    public void dig(Pos pos) {
        assertTrue(game.world().instance().breakBlock(player, Points.of(pos), BlockFace.TOP));
    }

    @Override
    public void burn(Pos pos) {
        script.burn(cell(pos));
    }

    @Override
    public void explode(Pos pos) {
        script.blast(pos, 0);
    }

    @Override
    public String blockAt(Pos pos) {
        return game.world().blockAt(pos).name();
    }

    @Override
    public void stock(Pos pos, String item, int count) {
        script.stock(pos, ItemStack.of(Material.fromKey(item), count));
    }

    @Override
    public Map<String, Integer> storedAt(Pos pos) {
        return Containers.tally(Containers.contents(game.world().blockAt(pos)).stream());
    }

    @Override
    public Map<String, Integer> droppedItems() {
        return itemsAtStop == null ? game.droppedItems() : itemsAtStop;
    }

    @Override
    public void pickUp(String item, int count) {
        int owed = count;
        for (HostItem lying : game.world().items(new Vec3(-32, 0, -32), new Vec3(48, 128, 48))) {
            int taken = lying.stack().item().equals(item)
                    ? Math.min(owed, lying.stack().count())
                    : 0;
            owed -= taken;
            lying.shrink(taken);
        }
        assertTrue(owed == 0, "too few are lying about");
    }

    @Override
    public void give(String item, int count) {
        player.getInventory().addItemStack(ItemStack.of(Material.fromKey(item), count));
    }

    @Override
    public void claim(Pos pos) {
        game.world().claim(cell(pos));
    }

    @Override
    public void command(String line, boolean isOperator) {
        player.setPermissionLevel(isOperator ? 4 : 0);
        MinecraftServer.getCommandManager().execute(player, "corbel " + line);
    }

    @Override
    public List<String> complete(String line, boolean isOperator) {
        player.setPermissionLevel(isOperator ? 4 : 0);
        return TabCompleteListener.getSuggestion(player, "/corbel " + line).getEntries().stream()
                .map(SuggestionEntry::getEntry)
                .toList();
    }

    @Override
    public List<String> chat() {
        return client.chat;
    }

    @Override
    public List<String> actionBar() {
        return client.actionBar;
    }

    @Override
    public int pictureCount() {
        return client.displays.size();
    }

    @Override
    public void detonate(Pos centre) {
        script.tnt(centre);
    }

    @Override
    public void shoot(Pos block) {
        script.shoot(block);
    }

    @Override
    public void addGolem(Pos pos) {
        script.golems(cell(pos));
    }

    @Override
    public void setRaining(boolean isRaining) {
        game.world().instance().setWeather(isRaining ? Weather.RAIN : Weather.CLEAR, 1);
    }

    @Override
    public Map<Pos, Integer> cracks() {
        return client.cracks;
    }

    private static Box cell(Pos pos) {
        return new Box(pos, pos);
    }
}
