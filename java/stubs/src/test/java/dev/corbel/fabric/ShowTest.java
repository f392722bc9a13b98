package dev.corbel.fabric;

import static dev.corbel.fabric.Game.HERE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.corbel.host.Display;
import dev.corbel.host.HostEntity;
import dev.corbel.host.HostPlayer;
import dev.corbel.host.Text;
import dev.corbel.protocol.EntityKind;
import dev.corbel.protocol.Vec3;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.minecraft.core.particles.BlockParticleOption;
import net.minecraft.core.particles.SimpleParticleType;
import net.minecraft.network.chat.ClickEvent;
import net.minecraft.network.chat.HoverEvent;
import net.minecraft.network.chat.MutableComponent;
import net.minecraft.network.protocol.Packet;
import net.minecraft.network.protocol.game.ClientboundAddEntityPacket;
import net.minecraft.network.protocol.game.ClientboundLevelParticlesPacket;
import net.minecraft.network.protocol.game.ClientboundRemoveEntitiesPacket;
import net.minecraft.network.protocol.game.ClientboundSetEntityDataPacket;
import net.minecraft.network.protocol.game.ClientboundTeleportEntityPacket;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.EntityTypes;
import net.minecraft.world.entity.Mob;
import net.minecraft.world.entity.Relative;
import net.minecraft.world.entity.vehicle.VehicleEntity;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import standin.VanillaBlocks;

class ShowTest {
    private static final Vec3 AT = new Vec3(8, 70, 8);
    private static final Vec3 UP = new Vec3(0, 0.5, 0);

    private Game game;
    private ServerPlayer alex;
    private HostPlayer viewer;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = Game.withoutMod(folder);
        alex = game.join("Alex");
        viewer = game.world().players().getFirst();
    }

    private List<Packet<?>> sent() {
        game.outbox.flush();
        return alex.connection.sent;
    }

    private static Map<String, Object> slots(Packet<?> packet) {
        return ((ClientboundSetEntityDataPacket) packet)
                .packedItems().stream().collect(Collectors.toMap(value -> value.slot(), value -> value.value()));
    }

    private List<? extends HostEntity> nearby() {
        return game.world().entities(new Vec3(0, 60, 0), new Vec3(16, 80, 16));
    }

    @Test
    void aPictureTurnsOnTheClientAndNeverExistsOnTheServer() {
        Display picture = game.world().newDisplay(Game.id("oak_log"), AT);
        picture.showTo(viewer, new Display.Transform(0, 0, 0, 0, 0, 0, 1));
        picture.move(List.of(viewer), new Display.Transform(1, -2, 3, 0, 0, 0.6f, 0.8f), 2);
        assertEquals(List.of(alex), game.level.entities);
        picture.hideFrom(viewer);

        var spawn = (ClientboundAddEntityPacket) sent().get(0);
        assertEquals(EntityTypes.BLOCK_DISPLAY, spawn.type());
        assertEquals(VanillaBlocks.parse("oak_log"), slots(sent().get(1)).get("block state"));
        assertEquals(
                Map.of(
                        "start",
                        0,
                        "duration",
                        2,
                        "translation",
                        new Vector3f(1, -2, 3),
                        "left rotation",
                        new Quaternionf(0, 0, 0.6f, 0.8f)),
                slots(sent().get(2)));
        assertArrayEquals(new int[] {spawn.id()}, ((ClientboundRemoveEntitiesPacket) sent().get(3)).ids);
    }

    @Test
    void aBusyTickIsSplitIntoBundlesThatAClientAccepts() {
        for (int i = 1; i <= 9000; i++) {
            viewer.showCrack(-i, Game.pos(HERE), 3);
        }
        assertEquals(9000, sent().size());
    }

    @Test
    void aParticleIsSentOnlyWithTheOptionsOfItsType() {
        int stone = Game.id("stone");
        for (String id : List.of("minecraft:falling_dust", "minecraft:cloud", "minecraft:dust", "minecraft:nothing")) {
            viewer.showParticles(id, stone, AT, UP, 0, 1, true);
        }
        viewer.showParticles("minecraft:block", HostPlayer.NO_STATE, AT, UP, 0, 1, true);
        assertEquals(
                List.of(BlockParticleOption.class, SimpleParticleType.class),
                sent().stream()
                        .map(packet -> ((ClientboundLevelParticlesPacket) packet)
                                .particle()
                                .getClass())
                        .toList());
    }

    @Test
    void aPushAddsToAPlayersOwnVelocityAndExcusesTheirFlight() {
        alex.connection.aboveGroundTickCount = 79;
        nearby().getFirst().push(UP);
        var packet = (ClientboundTeleportEntityPacket) sent().getFirst();
        assertEquals(Relative.ALL, packet.relatives());
        assertEquals(0.5, packet.change().deltaMovement().y);
        assertEquals(0, packet.change().position().y);
        assertEquals(0, alex.connection.aboveGroundTickCount);
    }

    @Test
    void onlyTheLivingAreHurtAndSpectatorsAreLeftOut() {
        alex.isSpectator = true;
        Mob cow = new Mob(game.level, HERE.getCenter());
        VehicleEntity boat = new VehicleEntity(game.level, HERE.getCenter());
        game.level.entities.addAll(List.of(cow, boat, new Entity(game.level, HERE.getCenter())));
        assertEquals(
                List.of(EntityKind.ANIMAL, EntityKind.OTHER),
                nearby().stream().map(HostEntity::kind).toList());
        nearby().forEach(entity -> {
            entity.hurt(3);
            entity.push(UP);
        });
        assertEquals(
                List.of(3f, 0f, 0.5, 0.5), List.<Number>of(cow.damage, boat.damage, cow.velocity.y, boat.velocity.y));
    }

    @Test
    void textKeepsItsColourLinkAndHover() {
        viewer.sendChat(new Text(List.of(new Text.Span("<b>8 70 8", 0xff8800, "/tp 8 70 8", "Go there"))));
        var span = (MutableComponent) ((MutableComponent) alex.chat.getFirst()).siblings.getFirst();
        assertEquals("<b>8 70 8", span.getString());
        assertEquals(0xff8800, span.style.rgb());
        assertEquals(new ClickEvent.SuggestCommand("/tp 8 70 8"), span.style.click());
        assertEquals(
                "Go there", ((HoverEvent.ShowText) span.style.hover()).value().getString());
    }

    @Test
    void lookingAtTheSkyIsLookingAtNoBlock() {
        assertNull(viewer.lookedAtBlock(64));
        alex.lookedAt = HERE;
        assertEquals(Game.pos(HERE), viewer.lookedAtBlock(64));
        assertEquals(Game.pos(HERE.offset(0, 1, 0)), viewer.lookedAtCell(64));
    }

    @Test
    void aShellIsBrightAndALittleLargerThanItsBlock() {
        game.world()
                .newShell(Game.id("red_stained_glass"), AT)
                .showTo(viewer, new Display.Transform(0, 0, 0, 0, 0, 0, 1));
        assertEquals(new Vector3f(Display.SHELL_SCALE), slots(sent().getLast()).get("scale"));
        assertEquals(0xf000f0, slots(sent().getLast()).get("brightness"));
    }
}
