package net.minecraft.server.level;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Holder;
import net.minecraft.server.MinecraftServer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.border.WorldBorder;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.gameevent.GameEvent;
import net.minecraft.world.level.storage.LevelData;
import net.minecraft.world.phys.Vec3;

public final class ServerLevel extends Level {
    /** Where the real game would have had to load a chunk. */
    public final List<BlockPos> forcedLoads = new ArrayList<>();

    private final MinecraftServer server;
    private final ServerChunkCache chunks = new ServerChunkCache(this);

    public ServerLevel(MinecraftServer server, String id) {
        super(id);
        this.server = server;
    }

    @Override
    public LevelChunk getChunkAt(BlockPos pos) {
        if (chunks.peek(pos.getX() >> 4, pos.getZ() >> 4) == null) {
            forcedLoads.add(pos);
            chunks.load(pos.getX() >> 4, pos.getZ() >> 4);
        }
        return chunks.peek(pos.getX() >> 4, pos.getZ() >> 4);
    }

    public MinecraftServer getServer() {
        return server;
    }

    public ServerChunkCache getChunkSource() {
        return chunks;
    }

    public long getSeed() {
        return 1;
    }

    public List<ServerPlayer> players() {
        return entities.stream()
                .filter(ServerPlayer.class::isInstance)
                .map(ServerPlayer.class::cast)
                .toList();
    }

    public WorldBorder getWorldBorder() {
        return new WorldBorder();
    }

    public LevelData.RespawnData getRespawnData() {
        return new LevelData.RespawnData(server.levels.getFirst().dimension(), BlockPos.ZERO);
    }

    public void gameEvent(Holder<GameEvent> event, Vec3 at, GameEvent.Context context) {}

    public boolean addFreshEntity(Entity entity) {
        return entities.add(entity);
    }
}
