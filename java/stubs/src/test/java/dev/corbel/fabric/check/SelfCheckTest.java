package dev.corbel.fabric.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.fabric.CorbelMod;
import dev.corbel.fabric.Game;
import dev.corbel.host.Display;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerTickEvents;
import net.minecraft.network.protocol.game.ClientboundAddEntityPacket;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.EntityTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelfCheckTest {
    private static final Set<Feature> ALL = EnumSet.allOf(Feature.class);

    @TempDir
    Path folder;

    private static List<Feature> offIn(SelfCheck check) {
        return ALL.stream().filter(feature -> !check.isOn(feature)).toList();
    }

    @Test
    void withEveryMixinAppliedNothingIsMissing() {
        assertEquals(List.of(), SelfCheck.ofThisGame().shortcomings(ALL));
    }

    @Test
    void allThatIsMissingIsListedAtOnceAndCostsOnlyItsOwnFeature() {
        SelfCheck check = new SelfCheck(new AlteredGame(
                "SoundType.getBreakSound",
                "Display.DATA_TRANSLATION_ID",
                "Display.DATA_VIEW_RANGE_ID",
                "PermissionPredicates",
                "FireBlock.checkBurnOut"));
        assertEquals(
                List.of(Feature.BURNING, Feature.PERMISSION_NODES, Feature.BREAK_SOUNDS, Feature.TURNING_PICTURES),
                offIn(check));
        String report = String.join("\n", check.shortcomings(ALL));
        for (String name : List.of(
                "getBreakSound()",
                "DATA_TRANSLATION_ID",
                "DATA_VIEW_RANGE_ID",
                "PermissionPredicates",
                "checkBurnOut(Level")) {
            assertTrue(report.contains(name), report);
        }
    }

    @Test
    void withEveryListedMemberGoneEachOneIsNamed() {
        List<Symbol> used = ModJar.references().values().stream()
                .flatMap(each -> each.members().stream())
                .filter(member -> SelfCheck.isGames(member.owner()))
                // An enum has its name, and an object its text, whatever the version.
                .filter(member -> !List.of("name", "toString").contains(member.name()))
                .toList();
        SymbolList list = new SymbolList();
        String[] gone = used.stream()
                .flatMap(member -> list.supertypes(member.owner()).stream()
                        .map(owner -> owner.substring(owner.lastIndexOf('/') + 1) + "." + member.name()))
                .toArray(String[]::new);
        String report = String.join("\n", new SelfCheck(new AlteredGame(gone)).shortcomings(ALL));
        assertEquals(
                List.of(),
                used.stream()
                        .map(Symbol::toString)
                        .filter(name -> !report.contains(name))
                        .toList());
    }

    /** Whoever touches a feature's class without asking would fail in the middle of its own work. */
    @Test
    void aFeaturesClassIsNamedOnlyByClassesThatAskWhetherItIsOn() {
        // These keep the whole mod from starting.
        Set<Feature> vital = Set.of(Feature.PHYSICS, Feature.CLAIMS, Feature.SPAWN_PROTECTION);
        List<String> unguarded = new ArrayList<>();
        ModJar.references().forEach((name, references) -> {
            for (Feature feature : ALL) {
                boolean asks = references.members().stream()
                        .anyMatch(member -> member.owner().endsWith("check/Feature")
                                && member.name().equals(feature.name()));
                boolean isItsOwn = name.equals(feature.rootClass) || name.startsWith(feature.rootClass + "$");
                if (references.types().contains(feature.rootClass) && !asks && !isItsOwn && !vital.contains(feature)) {
                    unguarded.add(name + " uses " + feature);
                }
            }
        });
        assertEquals(List.of(), unguarded);
    }

    @Test
    void aDedicatedServerWhoseSpawnCannotBeProtectedKeepsPhysicsOff() throws ReflectiveOperationException {
        assertEquals(
                "0 listeners, minecraft:stone",
                new AlteredGame("DedicatedServer.spawnProtectionRadius").run(Play.class, folder));
    }

    @Test
    void aCallbackWhoseSignatureHasChangedIsNoticed() {
        assertEquals(
                List.of(Feature.PHYSICS), offIn(new SelfCheck(new AlteredGame("ServerChunkEvents$Load.onChunkLoad"))));
    }

    @Test
    void anAbsentTypeInAnotherMethodOfAHookedClassCostsNothing() {
        assertTrue(new SelfCheck(new AlteredGame("LevelResource")).isOn(Feature.PAUSED_COMMANDS));
    }

    @Test
    void aMixinThatWasNotAppliedIsNoticed() {
        assertEquals(List.of(Feature.PLACING), offIn(new SelfCheck(new AlteredGame("BlockItem." + AlteredGame.HOOKS))));
    }

    @Test
    void withoutWhatPhysicsNeedsTheGameRunsUntouched() throws ReflectiveOperationException {
        assertEquals(
                "0 listeners, minecraft:stone",
                new AlteredGame("NbtIo", "BlockPos$MutableBlockPos").run(Play.class, folder));
    }

    @Test
    void aClaimModThatCannotBeAskedKeepsPhysicsOff() throws ReflectiveOperationException {
        assertEquals(
                "0 listeners, minecraft:stone",
                new AlteredGame("CommonProtection.canPlaceBlock").run(Play.class, folder));
    }

    @Test
    void withoutBlockDisplaysPicturesAreFallingBlocks() throws ReflectiveOperationException {
        assertEquals("falling block at 8.5,70.0,8.5", new AlteredGame("Display$BlockDisplay").run(Draw.class, folder));
    }

    /** Starts a server with a claim mod, on which a player places a block. */
    public static final class Play implements Function<Path, Object> {
        @Override
        public Object apply(Path folder) {
            Game game = new Game(folder, "common-protection-api");
            new CorbelMod().onInitialize();
            game.start();
            game.place(game.join("Alex"), Game.HERE, "stone");
            game.server.tick();
            game.server.stopServer();
            return ServerTickEvents.START_SERVER_TICK.listeners.size() + " listeners, "
                    + game.level.getBlockState(Game.HERE);
        }
    }

    /** Shows a block that has been turned upside down about its centre. */
    public static final class Draw implements Function<Path, Object> {
        @Override
        public Object apply(Path folder) {
            Game game = new Game(folder).start();
            ServerPlayer player = game.join("Alex");
            game.world()
                    .newDisplay(1, new dev.corbel.protocol.Vec3(8, 70, 8))
                    .showTo(game.world().players().getFirst(), new Display.Transform(0, 1, 1, 1, 0, 0, 0));
            game.outbox.flush();
            var spawn = (ClientboundAddEntityPacket) player.connection.sent.getFirst();
            return (spawn.type().equals(EntityTypes.FALLING_BLOCK) ? "falling block" : "other") + " at " + spawn.x()
                    + "," + spawn.y() + "," + spawn.z();
        }
    }
}
