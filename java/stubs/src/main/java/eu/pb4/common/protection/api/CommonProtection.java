package eu.pb4.common.protection.api;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import net.minecraft.core.BlockPos;
import net.minecraft.server.players.NameAndId;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.AABB;
import net.minecraft.world.phys.Vec3;

public final class CommonProtection {
    /** Who owns which land. */
    public static final Map<AABB, UUID> CLAIMS = new HashMap<>();

    private CommonProtection() {}

    public static boolean canBreakBlock(Level level, BlockPos pos, NameAndId profile, Player player) {
        return allows(pos.getCenter(), profile);
    }

    public static boolean canPlaceBlock(Level level, BlockPos pos, NameAndId profile, Player player) {
        return allows(pos.getCenter(), profile);
    }

    public static boolean canDamageEntity(Level level, Entity entity, NameAndId profile, Player player) {
        return allows(entity.position(), profile);
    }

    private static boolean allows(Vec3 at, NameAndId profile) {
        return CLAIMS.entrySet().stream()
                .allMatch(claim ->
                        !claim.getKey().contains(at) || claim.getValue().equals(profile.id()));
    }
}
