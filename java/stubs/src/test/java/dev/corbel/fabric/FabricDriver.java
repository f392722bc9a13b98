package dev.corbel.fabric;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.corbel.Corbel;
import dev.corbel.contract.DamageDriver;
import dev.corbel.fabric.world.Places;
import dev.corbel.protocol.Pos;
import eu.pb4.common.protection.api.CommonProtection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import net.fabricmc.api.EnvType;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.core.BlockPos;
import net.minecraft.network.chat.Component;
import net.minecraft.network.protocol.Packet;
import net.minecraft.network.protocol.game.ClientboundAddEntityPacket;
import net.minecraft.network.protocol.game.ClientboundBlockDestructionPacket;
import net.minecraft.network.protocol.game.ClientboundRemoveEntitiesPacket;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.Container;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.EntityTypes;
import net.minecraft.world.entity.Mob;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.entity.projectile.arrow.AbstractArrow;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.ServerExplosion;
import net.minecraft.world.level.block.Blocks;
import net.minecraft.world.level.block.FireBlock;
import net.minecraft.world.phys.AABB;
import net.minecraft.world.phys.Vec3;
import standin.Installation;

/** Drives the mod's real entry point on the stand-in. Like single player, it runs one server after another. */
final class FabricDriver implements DamageDriver {
    Game game;
    ServerPlayer player;
    private final Path folder;

    FabricDriver(Path folder) {
        this.folder = folder;
        Game.forgetListeners();
    }

    @Override
    public void start() {
        Game previous = game;
        if (previous == null) {
            Installation.use(folder, EnvType.SERVER, "common-protection-api");
            new CorbelMod().onInitialize();
        }
        game = new Game(folder, "common-protection-api");
        if (previous != null) {
            game.level.getChunkSource().saved.putAll(previous.level.getChunkSource().saved);
        }
        game.start();
        player = game.join("Alex");
        player.position = toGame(PLAYER_POS).getCenter();
    }

    @Override
    public void stop() {
        game.server.stopServer();
        assertEquals(List.of(), game.level.forcedLoads);
    }

    @Override
    public Corbel corbel() {
        return Wiring.running().core();
    }

    @Override
    public void tick() {
        game.server.tick();
    }

    @Override
    public void save() {
        game.server.saveAllChunks();
    }

    @Override
    public void loadChunk(int chunkX, int chunkZ) {
        game.level.getChunkSource().load(chunkX, chunkZ);
    }

    @Override
    public void unloadChunk(int chunkX, int chunkZ) {
        game.level.getChunkSource().unload(chunkX, chunkZ);
    }

    @Override
    public int loadedChunkCount() {
        return game.level.getChunkSource().loadedCount();
    }

    @Override
    public void set(Pos pos, String state) {
        Commands.executeCommandInContext(game.server.createCommandSourceStack(), _ -> game.set(toGame(pos), state));
    }

    @Override
    public void place(Pos pos, String state) {
        game.place(player, toGame(pos), state);
    }

    @Override
    public void dig(Pos pos) {
        int ownLoadCount = game.level.forcedLoads.size();
        player.gameMode.destroyBlock(toGame(pos));
        assertEquals(
                ownLoadCount, game.level.forcedLoads.size(), "The test has dug beside a chunk that is not loaded.");
    }

    @Override
    public void burn(Pos pos) {
        ((FireBlock) Blocks.FIRE).burn(game.level, toGame(pos));
    }

    @Override
    public void explode(Pos pos) {
        ServerExplosion small = new ServerExplosion(game.level, null);
        small.radius = 0;
        small.withLoot = false;
        small.explode(List.of(toGame(pos)));
    }

    @Override
    public void detonate(Pos centre) {
        List<BlockPos> crater = new ArrayList<>(toGame(centre).neighbours());
        crater.addFirst(toGame(centre));
        new ServerExplosion(game.level, null).explode(crater);
    }

    @Override
    public void pickUp(String item, int count) {
        int owed = count;
        for (Entity entity : List.copyOf(game.level.entities)) {
            if (entity instanceof ItemEntity lying
                    && lying.getItem().getItem().name.equals(item)) {
                int taken = Math.min(owed, lying.getItem().getCount());
                owed -= taken;
                lying.getItem().shrink(taken);
                if (lying.getItem().getCount() == 0) {
                    lying.discard();
                }
            }
        }
    }

    @Override
    public void shoot(Pos block) {
        AbstractArrow arrow = new AbstractArrow(game.level, player.position());
        arrow.owner = player;
        arrow.velocity = new Vec3(3, 0, 0);
        arrow.hit(toGame(block));
    }

    @Override
    public void addGolem(Pos cell) {
        Mob golem = addMob(cell);
        golem.width = 1.4f;
        golem.height = 2.7f;
    }

    Mob addMob(Pos cell) {
        Mob mob = new Mob(game.level, new Vec3(cell.x() + 0.5, cell.y(), cell.z() + 0.5));
        game.level.addFreshEntity(mob);
        return mob;
    }

    @Override
    public void setRaining(boolean isRaining) {
        game.level.isRaining = isRaining;
    }

    @Override
    public Map<Pos, Integer> cracks() {
        // A client keeps one crack for each id.
        Map<Integer, ClientboundBlockDestructionPacket> latest = new HashMap<>();
        for (Packet<?> packet : player.connection.sent) {
            if (packet instanceof ClientboundBlockDestructionPacket crack) {
                latest.put(crack.id(), crack);
            }
        }
        return latest.values().stream()
                .filter(crack -> crack.progress() >= 0 && crack.progress() < 10)
                .collect(Collectors.toMap(crack -> Game.pos(crack.pos()), crack -> crack.progress(), Math::max));
    }

    @Override
    public String blockAt(Pos pos) {
        return game.level.getBlockState(toGame(pos)).getBlock().name;
    }

    @Override
    public void stock(Pos pos, String item, int count) {
        game.level.getBlockEntity(toGame(pos)).items.merge(item, count, Integer::sum);
    }

    @Override
    public Map<String, Integer> storedAt(Pos pos) {
        return game.level.getBlockEntity(toGame(pos)) instanceof Container container ? container.items() : Map.of();
    }

    @Override
    public Map<String, Integer> droppedItems() {
        return game.droppedItems();
    }

    @Override
    public void give(String item, int count) {
        player.getInventory().add(new ItemStack(new Item(item), count));
    }

    @Override
    public void claim(Pos pos) {
        CommonProtection.CLAIMS.put(
                new AABB(pos.x(), pos.y(), pos.z(), pos.x() + 1, pos.y() + 1, pos.z() + 1), new UUID(0, 1));
    }

    @Override
    public void command(String line, boolean isOperator) {
        Commands.executeCommandInContext(
                sourceOf(isOperator),
                source -> game.server.commands.dispatcher.execute(("corbel " + line).strip(), source));
    }

    @Override
    public List<String> complete(String line, boolean isOperator) {
        String kept = "corbel " + line.substring(0, line.lastIndexOf(' ') + 1);
        return game.server.commands.dispatcher.complete("corbel " + line, sourceOf(isOperator)).stream()
                .map(whole -> whole.replaceFirst("^" + kept, ""))
                .toList();
    }

    @Override
    public List<String> chat() {
        return player.chat.stream().map(Component::getString).toList();
    }

    @Override
    public List<String> actionBar() {
        return player.actionBar.stream().map(Component::getString).toList();
    }

    @Override
    public int pictureCount() {
        Set<Integer> shown = new HashSet<>();
        for (Packet<?> packet : player.connection.sent) {
            if (packet instanceof ClientboundAddEntityPacket spawn
                    && spawn.type().equals(EntityTypes.BLOCK_DISPLAY)) {
                shown.add(spawn.id());
            } else if (packet instanceof ClientboundRemoveEntitiesPacket removal) {
                Arrays.stream(removal.ids).forEach(shown::remove);
            }
        }
        return shown.size();
    }

    private CommandSourceStack sourceOf(boolean isOperator) {
        Set<UUID> operators = game.server.getPlayerList().getOps().ids;
        operators.clear();
        if (isOperator) {
            operators.add(player.getUUID());
        }
        return player.createCommandSourceStack();
    }

    private static BlockPos toGame(Pos pos) {
        return Places.toGame(pos);
    }
}
