package dev.corbel.fabric.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.corbel.fabric.check.SymbolList.Row;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The jar links against the real game only if it asks for nothing but what the real game is known to have. */
class SymbolsTest {
    /** The jar compiles against the real copies of these, which the game or the loader brings. */
    private static final List<String> LIBRARIES = List.of(
            "java/",
            "dev/corbel/",
            "com/google/gson/",
            "com/llamalad7/mixinextras/",
            "io/netty/buffer/",
            "org/joml/",
            "org/slf4j/",
            "org/spongepowered/asm/mixin/");

    private static final SymbolList LIST = new SymbolList();
    private static final Map<String, References> CLASSES = ModJar.references();

    private static Stream<String> types() {
        return CLASSES.values().stream().flatMap(each -> each.types().stream()).distinct();
    }

    private static Stream<Symbol> members() {
        return CLASSES.values().stream()
                .flatMap(each -> each.members().stream())
                .filter(member -> SelfCheck.isGames(member.owner()))
                .distinct();
    }

    @Test
    void everyTypeThatTheJarNamesIsListed() {
        assertEquals(
                List.of(),
                types().filter(type -> LIBRARIES.stream().noneMatch(type::startsWith)
                                && LIST.type(type).isEmpty())
                        .toList());
    }

    @Test
    void everyMemberThatTheJarUsesIsListedWithItsKindAndDescriptor() {
        assertEquals(
                List.of(),
                members()
                        .filter(member -> LIST.find(member).isEmpty())
                        .map(Symbol::toString)
                        .toList());
    }

    @Test
    void aNearMissIsNotTakenForAListedMember() {
        String block = "net/minecraft/world/level/block/Block";
        String descriptor = "(Lnet/minecraft/world/level/block/state/BlockState;)I";
        assertTrue(LIST.find(new Symbol(Symbol.Use.STATIC, block, "getId", descriptor))
                .isPresent());
        assertTrue(LIST.find(new Symbol(Symbol.Use.INSTANCE, block, "getId", descriptor))
                .isEmpty());
        assertTrue(LIST.find(new Symbol(Symbol.Use.STATIC_OF_INTERFACE, block, "getId", descriptor))
                .isEmpty());
        assertTrue(LIST.find(new Symbol(Symbol.Use.STATIC, block, "getId", descriptor.replace(")I", ")J")))
                .isEmpty());
    }

    @Test
    void callbacksMixinTargetsAndReflectedMembersCountAsUses() {
        Set<String> names = members().map(Symbol::name).collect(Collectors.toSet());
        assertTrue(
                names.containsAll(
                        List.of("onChunkLoad", "checkBurnOut", "DATA_LEFT_ROTATION_ID", "canBreakBlock", "suggest")),
                names::toString);
    }

    @Test
    void theListHoldsNoMemberThatTheJarHasStoppedUsing() {
        Set<Row> used = members().flatMap(member -> LIST.find(member).stream()).collect(Collectors.toSet());
        // The jar implements this one, and does not call it.
        assertEquals(
                List.of("onInitialize"),
                LIST.rows.stream()
                        .filter(row -> !row.isType() && !used.contains(row))
                        .map(Row::name)
                        .toList());
    }

    @Test
    void everyRowNamesItsEvidence() {
        assertEquals(
                List.of(),
                LIST.rows.stream()
                        .filter(row -> !row.evidence().matches(".*\\S+/\\S+ .*"))
                        .toList());
    }

    @Test
    void theCoreKnowsNoGameClass() {
        CLASSES.forEach((name, references) -> assertTrue(
                name.startsWith(Feature.PACKAGE) || references.types().stream().noneMatch(SelfCheck::isGames), name));
    }

    /** The verifier relies on supertypes wherever the mod passes a value on, and no member reference shows that. */
    @Test
    void theStandInClaimsNoSupertypeThatTheGameLacks() throws ClassNotFoundException {
        List<String> named = types().filter(SelfCheck::isGames).toList();
        for (String type : named) {
            assertEquals(LIST.isInterface(type), load(type).isInterface(), type);
            for (String other : named) {
                assertTrue(
                        !load(other).isAssignableFrom(load(type))
                                || LIST.supertypes(type).contains(other),
                        type + " is not known to be a " + other);
            }
        }
    }

    /** A mixin's handler must be static exactly if its target is, so applying it proves that only if this holds. */
    @Test
    void theStandInDeclaresHookedMembersAsTheGameDoes() throws ReflectiveOperationException {
        Linker linker = new Linker(getClass().getClassLoader());
        for (Symbol symbol :
                members().filter(member -> member.use() == Symbol.Use.BY_NAME).toList()) {
            int ownParameterCount = symbol.isField()
                    ? 0
                    : MethodTypeDesc.ofDescriptor(symbol.descriptor()).parameterCount();
            boolean isStatic = linker.reach(symbol).type().parameterCount() == ownParameterCount;
            assertEquals(LIST.find(symbol).orElseThrow().isStatic(), isStatic, symbol.toString());
        }
    }

    private Class<?> load(String internalName) throws ClassNotFoundException {
        return Class.forName(internalName.replace('/', '.'), false, getClass().getClassLoader());
    }
}
