package dev.corbel.selftest;

import dev.corbel.protocol.Action;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Census;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Obstacle;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StructureAction;
import dev.corbel.session.Session;
import dev.corbel.session.SpareEngine;
import dev.corbel.world.BlockTable;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The steps of one self-test: a gallows with a barrel on its arm is built on a floor, and its foot is broken. */
final class TestScene {
    // A step fails only when both have run out, since ticks can be slowed down or hurried.
    private static final int PATIENCE_TICKS = 600;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final int TICKS_PER_BLOCK = 5;
    /** Long enough to be seen. */
    private static final int SHOW_TICKS = 50;

    private final Session live;
    private final SpareEngine spare;
    private final Plot plot;
    private final Blocks blocks;
    private final List<Pos> gallows;
    private final List<Step> steps = List.of(
            new Step("selftest.step.engine", this::start),
            new Step("selftest.step.build", this::build),
            new Step("selftest.step.read", this::read),
            new Step("selftest.step.stand", this::stand),
            new Step("selftest.step.fall", this::fall));

    private int stepIndex;
    private int stepTicks;
    private int waitedTicks;
    private long stepStartNanos = System.nanoTime();
    private @Nullable Action inspection;

    private record Step(String name, BooleanSupplier advance) {}

    /** No player can place the floor's block, so it tells a scene that was left behind from a build. */
    record Blocks(int floor, int beam, int load) {
        static Blocks of(BlockTable table) {
            return new Blocks(
                    table.defaultState("minecraft:bedrock").orElseThrow(),
                    table.defaultState("minecraft:oak_planks").orElseThrow(),
                    table.defaultState("minecraft:barrel").orElseThrow());
        }
    }

    /** Why a step has failed, as a message's key and arguments. */
    static final class Failure extends RuntimeException {
        final String key;
        final transient Object[] arguments;

        Failure(String key, Object... arguments) {
            super(key, null, false, false);
            this.key = key;
            this.arguments = arguments;
        }
    }

    TestScene(Session live, SpareEngine spare, Plot plot) {
        this.live = live;
        this.spare = spare;
        this.plot = plot;
        this.blocks = Blocks.of(live.table());
        this.gallows = List.of(
                plot.at(-1, 1, 0),
                plot.at(-1, 2, 0),
                plot.at(-1, 3, 0),
                plot.at(-1, 4, 0),
                plot.at(0, 4, 0),
                plot.at(1, 4, 0),
                plot.at(1, 5, 0));
    }

    boolean isOver() {
        return stepIndex == steps.size();
    }

    /** The key of the running step's name. */
    String step() {
        return isOver() ? "selftest.step.clear" : steps.get(stepIndex).name();
    }

    /** True if the step has passed in this tick. */
    boolean tick() {
        if (!plot.isLoaded()) {
            throw new Failure("selftest.why.unloaded");
        }
        Pos disturbed = plot.findDisturbed();
        if (disturbed != null) {
            throw new Failure("selftest.why.disturbed", disturbed);
        }
        if (++waitedTicks > PATIENCE_TICKS && System.nanoTime() - stepStartNanos > PATIENCE.toNanos()) {
            throw new Failure("selftest.why.slow", PATIENCE.toSeconds());
        }
        if (stepIndex > 0 && !spare.tick()) {
            return false;
        }
        boolean hasPassed = steps.get(stepIndex).advance().getAsBoolean();
        stepTicks++;
        Pos unreported = plot.findUnreported();
        if (unreported != null) {
            throw new Failure("selftest.why.unreported", unreported);
        }
        if (hasPassed) {
            stepIndex++;
            stepTicks = 0;
            waitedTicks = 0;
            stepStartNanos = System.nanoTime();
            spare.disturb();
        }
        return hasPassed;
    }

    private boolean start() {
        if (!spare.hasStarted()) {
            return false;
        }
        plot.openIn(spare.levels());
        return true;
    }

    private boolean build() {
        int rowCount = 2 * Plot.RADIUS + 1;
        if (stepTicks < rowCount) {
            plot.row(stepTicks - Plot.RADIUS).forEach(pos -> put(pos, blocks.floor(), Cause.COMMAND));
            return false;
        }
        int index = (stepTicks - rowCount) / TICKS_PER_BLOCK;
        if (index < gallows.size() && (stepTicks - rowCount) % TICKS_PER_BLOCK == 0) {
            put(gallows.get(index), index == gallows.size() - 1 ? blocks.load() : blocks.beam(), Cause.PLACE);
        }
        return index == gallows.size();
    }

    private void put(Pos pos, int state, Cause cause) {
        if (!plot.as(cause, () -> plot.place(pos, state, null))) {
            throw new Failure("selftest.why.refused", pos);
        }
    }

    /** The server's own engine knows the block only if the host has told it of the chunk, and has read that right. */
    private boolean read() {
        Pos pos = gallows.getLast();
        if (stepTicks == 0) {
            int level = plot.real().number();
            live.requests()
                    .ask(
                            (out, request) -> Events.Structure.inspect(out, level, request, pos.x(), pos.y(), pos.z()),
                            Action.class,
                            answer -> inspection = answer,
                            () -> {});
        }
        boolean isWrong = switch (inspection) {
            case StructureAction.Inspected seen -> seen.block().state() != plot.stateAt(pos);
            case StructureAction.Unanswered none -> none.obstacle() == Obstacle.UNLOADED;
            case null, default -> false;
        };
        if (isWrong) {
            throw new Failure("selftest.why.misread", pos);
        }
        return inspection != null;
    }

    private boolean stand() {
        Census census = spare.resting();
        if (census == null || stepTicks < SHOW_TICKS) {
            return false;
        }
        if (census.builtBlocks() != gallows.size() || census.removed() != 0) {
            throw new Failure("selftest.why.unsound", census.builtBlocks(), gallows.size());
        }
        return true;
    }

    private boolean fall() {
        if (stepTicks == 0) {
            plot.as(Cause.BREAK, () -> {
                plot.destroy(gallows.getFirst(), false);
                return true;
            });
            return false;
        }
        Census census = spare.resting();
        if (census == null || stepTicks < 2 * SHOW_TICKS) {
            return false;
        }
        long found = plot.countAboveFloor();
        if (census.removed() != gallows.size() - 1 || census.landed() == 0 || census.landed() != found) {
            throw new Failure("selftest.why.miscounted", census.removed(), gallows.size() - 1, census.landed(), found);
        }
        return true;
    }
}
