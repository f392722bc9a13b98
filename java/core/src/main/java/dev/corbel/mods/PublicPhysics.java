package dev.corbel.mods;

import dev.corbel.api.Cell;
import dev.corbel.api.Change;
import dev.corbel.api.Incident;
import dev.corbel.api.Material;
import dev.corbel.api.Physics;
import dev.corbel.api.Stress;
import dev.corbel.apply.Veto;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.bridge.Requests;
import dev.corbel.host.Actor;
import dev.corbel.protocol.Action;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.StructureAction;
import dev.corbel.protocol.Vec3;
import dev.corbel.world.Actors;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The public API of one server. It outlives any one engine, and a fault in another mod never switches physics off. */
public final class PublicPhysics implements Physics, Veto {
    private static final Logger LOG = LoggerFactory.getLogger("Corbel");

    private final Levels levels;
    private final Supplier<@Nullable Requests> requests;
    private final EventBuffer events;
    private final Map<String, Material> materials = new LinkedHashMap<>();
    private final List<Consumer<Incident>> listeners = new CopyOnWriteArrayList<>();
    private final List<Predicate<Change>> vetoes = new CopyOnWriteArrayList<>();
    private boolean hasVetoThrown;

    private record KnownStress(double ratio, String mode) implements Stress {}

    private record KnownChange(Cell cell, boolean isLanding, Optional<UUID> player) implements Change {}

    private record KnownIncident(int id, Cell firstCell, int blockCount, Optional<String> playerName, boolean isTrial)
            implements Incident {}

    private interface Question {
        void write(ByteBuffer out, int level, int request);
    }

    /** The requests are those of the engine that is running, and null while physics is off. */
    public PublicPhysics(Levels levels, EventBuffer events, Supplier<@Nullable Requests> requests) {
        this.levels = levels;
        this.requests = requests;
        this.events = events;
    }

    /** For a scene of Corbel's own, of which no other mod is to hear. */
    public static PublicPhysics unpublished(Levels levels, EventBuffer events) {
        return new PublicPhysics(levels, events, () -> null);
    }

    static <T> void tell(Consumer<T> listener, T news) {
        try {
            listener.accept(news);
        } catch (RuntimeException | LinkageError error) {
            LOG.error("Another mod's listener has failed.", error);
        }
    }

    @Override
    public CompletableFuture<Optional<Stress>> stress(Cell cell) {
        Question question =
                (out, level, request) -> Events.Structure.inspect(out, level, request, cell.x(), cell.y(), cell.z());
        return ask(cell, question, StructureAction.Inspected.class)
                .thenApply(answer -> answer.stress().stream()
                        .<Stress>map(stress -> new KnownStress(
                                stress.ratio(), stress.mode().name().toLowerCase(Locale.ROOT)))
                        .findFirst());
    }

    @Override
    public CompletableFuture<List<Cell>> predictBreak(Cell cell) {
        Question question = (out, level, request) ->
                Events.Structure.predict(out, level, request, cell.x(), cell.y(), cell.z(), new int[0]);
        return ask(cell, question, StructureAction.Predicted.class)
                .thenApply(answer -> answer.falls().stream()
                        .map(pos -> cell(cell.dimension(), pos))
                        .toList());
    }

    @Override
    public void setLoad(Cell cell, double xKn, double yKn, double zKn) {
        Vec3 force = new Vec3(xKn, yKn, zKn);
        if (!Geometry.isSane(force)) {
            throw new IllegalArgumentException("a force is out of range: " + force);
        }
        Level level = levelOf(cell);
        if (level != null) {
            events.add(out ->
                    Events.Structure.setLoad(out, level.number(), cell.x(), cell.y(), cell.z(), force, Actors.NOBODY));
        }
    }

    @Override
    public void registerMaterial(String blockOrTag, Material material) {
        materials.put(Objects.requireNonNull(blockOrTag), Objects.requireNonNull(material));
        if (requests.get() != null) {
            send(blockOrTag, material);
        }
    }

    @Override
    public void onIncident(Consumer<Incident> listener) {
        listeners.add(Objects.requireNonNull(listener));
    }

    @Override
    public void addVeto(Predicate<Change> veto) {
        vetoes.add(Objects.requireNonNull(veto));
    }

    @Override
    public boolean forbids(Level level, Pos pos, boolean isLanding, @Nullable Actor actor) {
        if (vetoes.isEmpty()) {
            return false;
        }
        Change change = new KnownChange(
                cell(level.id(), pos), isLanding, Optional.ofNullable(actor).map(Actor::uuid));
        try {
            return vetoes.stream().anyMatch(veto -> veto.test(change));
        } catch (RuntimeException | LinkageError error) {
            if (!hasVetoThrown) {
                hasVetoThrown = true;
                LOG.error("Another mod's veto has failed, which counts as a refusal. This is said once.", error);
            }
            return true;
        }
    }

    /** For a new engine. */
    public void sendMaterials() {
        materials.forEach(this::send);
    }

    public void announce(Level level, dev.corbel.protocol.Incident incident) {
        Optional<String> name = Optional.of(incident.actorName()).filter(text -> !text.isEmpty());
        Incident known = new KnownIncident(
                incident.id(), cell(level.id(), incident.firstPos()), incident.blockCount(), name, incident.isTrial());
        listeners.forEach(listener -> tell(listener, known));
    }

    private void send(String name, Material material) {
        events.add(out -> Events.Server.material(
                out,
                0,
                name,
                material.densityTPerM3(),
                material.tensionMpa(),
                material.compressionMpa(),
                material.modulusGpa()));
    }

    /** Null while physics is off. A cell outside any world is refused here, since the engine would refuse its batch. */
    private @Nullable Level levelOf(Cell cell) {
        if (!Geometry.isSane(new Vec3(cell.x(), cell.y(), cell.z()))) {
            throw new IllegalArgumentException("a cell is outside the world: " + cell);
        }
        return requests.get() == null ? null : levels.find(cell.dimension());
    }

    private <T> CompletableFuture<T> ask(Cell cell, Question question, Class<T> answerType) {
        CompletableFuture<T> future = new CompletableFuture<>();
        Consumer<String> fail = why -> future.completeExceptionally(new IllegalStateException(why));
        Level level = levelOf(cell);
        Requests open = requests.get();
        if (open == null || level == null) {
            fail.accept("Corbel's physics is off in " + cell.dimension());
            return future;
        }
        Consumer<Action> onAnswer = answer -> {
            if (answer instanceof StructureAction.Unanswered unanswered) {
                fail.accept("the engine has no answer: " + unanswered.obstacle());
            } else {
                future.complete(answerType.cast(answer));
            }
        };
        open.ask(
                (out, request) -> question.write(out, level.number(), request),
                Action.class,
                onAnswer,
                () -> fail.accept("the engine has not answered"));
        return future;
    }

    private static Cell cell(String dimension, Pos pos) {
        return new Cell(dimension, pos.x(), pos.y(), pos.z());
    }
}
