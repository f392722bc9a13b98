package dev.corbel.fabric.check;

/**
 * A part of the adapter that can be switched off alone. It is one class, with whatever classes only that one uses.
 * Code asks {@link #isOn} before it first touches the class.
 */
public enum Feature {
    PHYSICS("Wiring", "Physics is off"),
    CHANGES("mixin.LevelChunkMixin", "Physics is off, since block changes cannot be seen"),
    CLAIMS("world.Claims", "Physics is off, since the claim mods cannot be asked"),
    SPAWN_PROTECTION("world.SpawnProtection", "Physics is off, since spawn protection cannot be respected"),
    PLACING("mixin.BlockItemMixin", "Blocks that players place do not count as built"),
    BREAKING("mixin.ServerPlayerGameModeMixin", "Mining is not told from other changes"),
    BURNING("mixin.FireBlockMixin", "Fire is not told from other changes"),
    EXPLOSIONS("mixin.ServerExplosionMixin", "Blasts are left to the game, and are not told from other changes"),
    HITS("mixin.ProjectileMixin", "Projectiles do not damage blocks"),
    PISTON_STARTS("mixin.PistonBaseBlockMixin", "Blocks that pistons take are not told from other changes"),
    PISTON_ENDS("mixin.PistonMovingBlockEntityMixin", "Blocks that pistons put are not told from other changes"),
    LANDINGS("mixin.FallingBlockEntityMixin", "Sand that lands is not told from other changes"),
    GROWTH("mixin.TreeGrowerMixin", "Trees that grow are not told from other changes"),
    COMMAND_EDITS("mixin.CommandsMixin", "Edits by commands are not told from other changes"),
    MOB_EDITS("mixin.ServerLevelMixin", "Edits by mobs and modded tools are not told from other changes"),
    DROPS("mixin.ServerLevelDropsMixin", "An undo cannot tell what has dropped"),
    PAUSED_COMMANDS("mixin.MinecraftServerMixin", "Commands are not answered while the server is paused"),
    RCON("mixin.DedicatedServerMixin", "RCON gets no answer that has to wait for the engine"),
    COMMANDS("command.CommandTree", "There is no /corbel command"),
    PERMISSIONS("command.Permissions", "Nobody counts as an operator"),
    PERMISSION_NODES("command.PermissionNodes", "Commands go by operator status, not by permission nodes"),
    BLOWS("Blows", "Blasts are left to the game and cannot be undone, and projectiles do not crack blocks"),
    PACKED_SECTIONS("world.PackedSections", "Chunks are read more slowly"),
    BREAK_SOUNDS("world.BreakSounds", "Materials are judged without their sounds"),
    BURN_ODDS("world.BurnOdds", "What burns is judged by what lava ignites"),
    BIOMES("world.Biomes", "Storms do not know the biome"),
    ENTITIES("world.FabricEntity", "Nothing is hurt or blown about"),
    DROPPED_ITEMS("world.DroppedItems", "An undo cannot take dropped items back"),
    CONTENTS("world.Contents", "Containers weigh as if empty, and an undo restores their contents whole or not at all"),
    LATE_UPDATES("world.Rim", "Neighbours never react to changes at the rim of the loaded world"),
    PAYMENTS("show.Payments", "Nothing can be paid for"),
    PUSHES("world.Pushes", "Storms do not move entities"),
    STYLED_TEXT("show.StyledText", "Messages have no colours or links"),
    PARTICLES("show.Particles", "There are no particles"),
    SOUNDS("show.Sounds", "There are no sounds"),
    CRACKS("show.Cracks", "Blocks show no cracks"),
    TURNING_PICTURES("show.TurningPicture", "Falling pieces are drawn without turning"),
    PLAIN_PICTURES("show.PlainPicture", "There is no fall-back for drawing falling pieces");

    static final String PACKAGE = "dev/corbel/fabric/";

    final String rootClass;
    final String loss;

    Feature(String rootClass, String loss) {
        this.rootClass = PACKAGE + rootClass.replace('.', '/');
        this.loss = loss;
    }

    public boolean isOn() {
        return SelfCheck.ofThisGame().isOn(this);
    }

    boolean isMixin() {
        return rootClass.startsWith(PACKAGE + "mixin/");
    }
}
