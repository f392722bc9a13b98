package net.minecraft.core.registries;

import java.util.function.Function;
import net.minecraft.core.DefaultedRegistry;
import net.minecraft.core.Registry;
import net.minecraft.core.particles.ParticleType;
import net.minecraft.core.particles.ParticleTypes;
import net.minecraft.resources.Identifier;
import net.minecraft.world.item.Item;
import net.minecraft.world.level.block.Block;
import standin.VanillaBlocks;

public class BuiltInRegistries {
    public static final DefaultedRegistry<Block> BLOCK =
            new ByName<>(block -> block.name, name -> VanillaBlocks.BY_NAME.get(name));
    public static final DefaultedRegistry<Item> ITEM = new ByName<>(item -> item.name, Item::new);
    public static final Registry<ParticleType<?>> PARTICLE_TYPE = ParticleTypes::find;

    private record ByName<T>(Function<T, String> nameOf, Function<String, T> find) implements DefaultedRegistry<T> {
        @Override
        public Identifier getKey(T value) {
            return Identifier.parse(nameOf.apply(value));
        }

        @Override
        public T getValue(Identifier key) {
            return find.apply(key.toString());
        }
    }
}
