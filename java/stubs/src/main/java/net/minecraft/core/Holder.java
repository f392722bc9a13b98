package net.minecraft.core;

public interface Holder<T> {
    static <T> Holder<T> direct(T value) {
        return new Reference<>(value.toString());
    }

    String getRegisteredName();

    class Reference<T> implements Holder<T> {
        private final String name;

        public Reference(String name) {
            this.name = name;
        }

        @Override
        public String getRegisteredName() {
            return name;
        }
    }
}
