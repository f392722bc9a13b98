package dev.corbel.minestom.adapter;

import dev.corbel.host.Sections;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Pos;
import java.util.Arrays;
import net.minestom.server.instance.DynamicChunk;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockHandler;
import org.jspecify.annotations.Nullable;

/** A chunk that reports every change. One that a saved world lacks is empty, and unknown to the physics. */
public final class ObservedChunk extends DynamicChunk {
    private final MinestomWorld world;
    private volatile boolean hasTerrain;
    private volatile boolean isObserved;
    private volatile boolean isUnsaved;

    ObservedChunk(MinestomWorld world, int chunkX, int chunkZ) {
        super(world.instance(), chunkX, chunkZ);
        this.world = world;
    }

    /** For whatever loads or generates it, before it joins the world. */
    public void markFinished() {
        hasTerrain = true;
    }

    /** Whether it has changed since the last call. */
    public boolean takeUnsaved() {
        boolean wasUnsaved = isUnsaved;
        isUnsaved = false;
        return wasUnsaved;
    }

    /** Writing the field costs far more than reading it. */
    private void markUnsaved() {
        if (!isUnsaved) {
            isUnsaved = true;
        }
    }

    boolean isObserved() {
        return isObserved;
    }

    /** Minestom computes light only at a cost that the demo has no use for, and without any a client sees black. */
    public void floodWithDaylight() {
        byte[] daylight = new byte[Sections.CELL_COUNT / 2];
        Arrays.fill(daylight, (byte) 0xff);
        sections.forEach(section -> section.skyLight().set(daylight));
    }

    @Override
    protected void onLoad() {
        // The first change of a chunk computes its height maps, which is better done here than in a tick.
        lockWriteLock();
        try {
            int bottom = minSection * CHUNK_SECTION_SIZE;
            setBlock(0, bottom, 0, getBlock(0, bottom, 0));
        } finally {
            unlockWriteLock();
        }
        isObserved = hasTerrain;
        if (isObserved) {
            world.observer().chunkLoaded(chunkX, chunkZ);
        }
    }

    @Override
    protected void unload() {
        isObserved = false;
        world.observer().chunkUnloaded(chunkX, chunkZ);
        super.unload();
    }

    @Override
    public void setBlock(
            int x,
            int y,
            int z,
            Block block,
            BlockHandler.@Nullable Placement placement,
            BlockHandler.@Nullable Destroy destroy) {
        if (!isObserved || y < world.minY() || y > world.maxY()) {
            super.setBlock(x, y, z, block, placement, destroy);
            return;
        }
        if (world.observer().isFlooded()) {
            super.setBlock(x, y, z, block, placement, destroy);
            markUnsaved();
            return;
        }
        int before = getSectionAt(y).blockPalette().get(x & 15, y & 15, z & 15);
        super.setBlock(x, y, z, block, placement, destroy);
        markUnsaved();
        Pos pos = new Pos(chunkX << 4 | (x & 15), y, chunkZ << 4 | (z & 15));
        if (placement instanceof BlockHandler.PlayerPlacement placed) {
            world.report(pos, before, block.stateId(), Cause.PLACE, new MinestomPlayer(placed.getPlayer()));
        } else if (destroy instanceof BlockHandler.PlayerDestroy broken) {
            world.report(pos, before, block.stateId(), Cause.BREAK, new MinestomPlayer(broken.getPlayer()));
        } else {
            world.report(pos, before, block.stateId());
        }
    }
}
