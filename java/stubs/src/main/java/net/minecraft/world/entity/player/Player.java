package net.minecraft.world.entity.player;

import java.nio.charset.StandardCharsets;
import java.util.UUID;
import net.minecraft.server.players.NameAndId;
import net.minecraft.world.entity.LivingEntity;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

public class Player extends LivingEntity {
    public boolean isCreative;
    private final String name;
    private final Inventory inventory = new Inventory();
    private final Abilities abilities = new Abilities();

    public Player(Level level, Vec3 position, String name) {
        super(level, position);
        this.name = name;
    }

    public UUID getUUID() {
        return UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
    }

    public String getPlainTextName() {
        return name;
    }

    public NameAndId nameAndId() {
        return new NameAndId(getUUID(), name);
    }

    public boolean isCreative() {
        return isCreative;
    }

    public Abilities getAbilities() {
        return abilities;
    }

    public Inventory getInventory() {
        return inventory;
    }
}
