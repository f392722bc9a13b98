package net.minecraft.network.syncher;

public class SynchedEntityData {
    public record DataValue<T>(String slot, T value) {
        public static <T> DataValue<T> create(EntityDataAccessor<T> accessor, T value) {
            return new DataValue<>(accessor.name(), value);
        }
    }
}
