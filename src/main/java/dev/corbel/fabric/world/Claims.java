package dev.corbel.fabric.world;

import dev.corbel.fabric.Guard;
import dev.corbel.fabric.check.Hidden;
import dev.corbel.host.Actor;
import java.util.UUID;
import net.minecraft.core.BlockPos;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.server.players.NameAndId;
import net.minecraft.world.entity.Entity;
import org.jspecify.annotations.Nullable;

/** Asks claim mods through the Common Protection API, by name, so that building Corbel does not need it. */
final class Claims {
    private static final String API = "Leu/pb4/common/protection/api/CommonProtection;";
    private static final String LEVEL = "(Lnet/minecraft/world/level/Level;";
    private static final String ACTOR =
            "Lnet/minecraft/server/players/NameAndId;Lnet/minecraft/world/entity/player/Player;)Z";
    private static final String CAN_BREAK = API + "canBreakBlock" + LEVEL + "Lnet/minecraft/core/BlockPos;" + ACTOR;
    private static final String CAN_PLACE = API + "canPlaceBlock" + LEVEL + "Lnet/minecraft/core/BlockPos;" + ACTOR;
    private static final String CAN_DAMAGE =
            API + "canDamageEntity" + LEVEL + "Lnet/minecraft/world/entity/Entity;" + ACTOR;

    private static final NameAndId NOBODY = new NameAndId(new UUID(0, 0), "[Corbel]");

    private Claims() {}

    static boolean allowChange(ServerLevel level, BlockPos pos, @Nullable Actor actor) {
        return ask(CAN_BREAK, level, pos, actor) && ask(CAN_PLACE, level, pos, actor);
    }

    static boolean allowHarm(ServerLevel level, Entity entity, @Nullable Actor actor) {
        return ask(CAN_DAMAGE, level, entity, actor);
    }

    /** A claim mod that fails is taken to have said no. */
    private static boolean ask(String question, ServerLevel level, Object subject, @Nullable Actor actor) {
        NameAndId profile = actor == null ? NOBODY : new NameAndId(actor.uuid(), actor.name());
        ServerPlayer online =
                actor == null ? null : level.getServer().getPlayerList().getPlayer(actor.uuid());
        try {
            return (Boolean) Hidden.use(question, level, subject, profile, online);
        } catch (RuntimeException fault) {
            Guard.report("asking a claim mod", fault);
            return false;
        }
    }
}
