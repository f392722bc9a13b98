package net.minecraft.world.entity;

import net.minecraft.network.syncher.EntityDataAccessor;
import net.minecraft.world.level.block.state.BlockState;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

@SuppressWarnings("UnusedVariable") // The mod reads these by reflection.
public abstract class Display {
    private static final EntityDataAccessor<Integer> DATA_TRANSFORMATION_INTERPOLATION_START_DELTA_TICKS_ID =
            new EntityDataAccessor<>("start");
    private static final EntityDataAccessor<Integer> DATA_TRANSFORMATION_INTERPOLATION_DURATION_ID =
            new EntityDataAccessor<>("duration");
    private static final EntityDataAccessor<Vector3fc> DATA_TRANSLATION_ID = new EntityDataAccessor<>("translation");
    private static final EntityDataAccessor<Quaternionfc> DATA_LEFT_ROTATION_ID =
            new EntityDataAccessor<>("left rotation");
    private static final EntityDataAccessor<Vector3fc> DATA_SCALE_ID = new EntityDataAccessor<>("scale");
    private static final EntityDataAccessor<Integer> DATA_BRIGHTNESS_OVERRIDE_ID =
            new EntityDataAccessor<>("brightness");
    private static final EntityDataAccessor<Float> DATA_VIEW_RANGE_ID = new EntityDataAccessor<>("view range");

    public static class BlockDisplay extends Display {
        private static final EntityDataAccessor<BlockState> DATA_BLOCK_STATE_ID =
                new EntityDataAccessor<>("block state");
    }
}
