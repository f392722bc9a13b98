package net.minecraft.world.level.block;

import net.minecraft.resources.Identifier;
import net.minecraft.sounds.SoundEvent;

public record SoundType(String group) {
    public SoundEvent getBreakSound() {
        return new SoundEvent(Identifier.parse("block." + group + ".break"));
    }
}
