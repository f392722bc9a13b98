package dev.corbel.fabric.show;

import dev.corbel.fabric.check.Hidden;
import dev.corbel.host.HostPlayer;
import java.util.List;
import net.minecraft.network.protocol.game.ClientboundSetEntityDataPacket;
import net.minecraft.network.syncher.EntityDataAccessor;
import net.minecraft.network.syncher.SynchedEntityData.DataValue;
import net.minecraft.world.entity.EntityTypes;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.phys.Vec3;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A block display. */
public final class TurningPicture extends Picture {
    private static final String DISPLAY = "Lnet/minecraft/world/entity/Display;";
    private static final String SLOT = ":Lnet/minecraft/network/syncher/EntityDataAccessor;";

    // The game numbers these slots as its classes load, so the numbers are taken from it.
    private static final EntityDataAccessor<Integer> START =
            slot(DISPLAY + "DATA_TRANSFORMATION_INTERPOLATION_START_DELTA_TICKS_ID" + SLOT);
    private static final EntityDataAccessor<Integer> DURATION =
            slot(DISPLAY + "DATA_TRANSFORMATION_INTERPOLATION_DURATION_ID" + SLOT);
    private static final EntityDataAccessor<Vector3fc> TRANSLATION = slot(DISPLAY + "DATA_TRANSLATION_ID" + SLOT);
    private static final EntityDataAccessor<Quaternionfc> TURN = slot(DISPLAY + "DATA_LEFT_ROTATION_ID" + SLOT);
    private static final EntityDataAccessor<Vector3fc> SCALE = slot(DISPLAY + "DATA_SCALE_ID" + SLOT);
    private static final EntityDataAccessor<Integer> BRIGHTNESS = slot(DISPLAY + "DATA_BRIGHTNESS_OVERRIDE_ID" + SLOT);
    private static final EntityDataAccessor<Float> RANGE = slot(DISPLAY + "DATA_VIEW_RANGE_ID" + SLOT);
    private static final EntityDataAccessor<BlockState> STATE =
            slot("Lnet/minecraft/world/entity/Display$BlockDisplay;DATA_BLOCK_STATE_ID" + SLOT);

    /** Block light and sky light, both 15. */
    private static final int FULL_BRIGHTNESS = 15 << 4 | 15 << 20;

    private final boolean isShell;
    private final int state;
    private final Vec3 anchor;

    public TurningPicture(int state, dev.corbel.protocol.Vec3 anchor, boolean isShell) {
        this.isShell = isShell;
        this.state = state;
        this.anchor = new Vec3(anchor.x(), anchor.y(), anchor.z());
    }

    @Override
    public void showTo(HostPlayer viewer, Transform transform) {
        spawn(viewer, EntityTypes.BLOCK_DISPLAY, anchor, 0);
        FabricPlayer.send(
                viewer,
                packet(
                        transform,
                        DataValue.create(STATE, Block.stateById(state)),
                        DataValue.create(RANGE, VIEW_RANGE)));
        if (isShell) {
            FabricPlayer.send(
                    viewer,
                    packet(
                            transform,
                            DataValue.create(SCALE, new Vector3f(SHELL_SCALE)),
                            DataValue.create(BRIGHTNESS, FULL_BRIGHTNESS)));
        }
    }

    @Override
    public void move(List<HostPlayer> viewers, Transform transform, int tickCount) {
        // A client starts a glide whenever it is sent a start, even the same one again.
        ClientboundSetEntityDataPacket packet =
                packet(transform, DataValue.create(START, 0), DataValue.create(DURATION, tickCount));
        viewers.forEach(viewer -> FabricPlayer.send(viewer, packet));
    }

    private ClientboundSetEntityDataPacket packet(Transform to, DataValue<?> first, DataValue<?> second) {
        return new ClientboundSetEntityDataPacket(
                id,
                List.of(
                        first,
                        second,
                        DataValue.create(TRANSLATION, new Vector3f(to.x(), to.y(), to.z())),
                        DataValue.create(TURN, new Quaternionf(to.turnX(), to.turnY(), to.turnZ(), to.turnW()))));
    }

    @SuppressWarnings("unchecked")
    private static <T> EntityDataAccessor<T> slot(String field) {
        return (EntityDataAccessor<T>) Hidden.use(field);
    }
}
