package dev.corbel.session;

import dev.corbel.apply.Applier;
import dev.corbel.apply.Craters;
import dev.corbel.apply.Strays;
import dev.corbel.apply.Undoer;
import dev.corbel.bridge.Deadline;
import dev.corbel.bridge.EventBuffer;
import dev.corbel.bridge.Requests;
import dev.corbel.mods.PublicPhysics;
import dev.corbel.protocol.Action;
import dev.corbel.protocol.ControlAction;
import dev.corbel.protocol.CustodyAction;
import dev.corbel.protocol.DamageAction;
import dev.corbel.protocol.FlightAction;
import dev.corbel.protocol.HistoryAction;
import dev.corbel.protocol.HostSettings;
import dev.corbel.protocol.Incident;
import dev.corbel.protocol.ShowAction;
import dev.corbel.protocol.StormAction;
import dev.corbel.protocol.StructureAction;
import dev.corbel.protocol.WorldAction;
import dev.corbel.show.Cracks;
import dev.corbel.show.Effects;
import dev.corbel.show.Guides;
import dev.corbel.show.Notices;
import dev.corbel.show.Pictures;
import dev.corbel.surroundings.Entities;
import dev.corbel.surroundings.Inquiries;
import dev.corbel.surroundings.Wear;
import dev.corbel.text.Messages;
import dev.corbel.text.Phrases;
import dev.corbel.world.BlockTable;
import dev.corbel.world.Level;
import dev.corbel.world.Levels;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Gives each of a level's actions to the part that carries it out, and shares a tick's budget among those parts. */
final class Router {
    // When each part must stop, as a share of the budget. What one leaves is the next one's, and the last share is
    // kept back because a part sees the time only after a step.
    private static final double READING_UNTIL = 0.35;
    private static final double SECTIONS_UNTIL = 0.2;
    private static final double SURROUNDINGS_UNTIL = 0.28;
    private static final double BLOCKS_UNTIL = 0.46;
    private static final double EFFECTS_UNTIL = 0.52;
    private static final double ALL_UNTIL = 0.62;

    private final Levels levels;
    private final Requests requests;
    private final Effects effects;
    private final Applier applier;
    private final Undoer undoer;
    private final Craters craters;
    private final PublicPhysics api;
    private final Phrases phrases;
    private final Guides guides = new Guides();
    private final Entities entities;
    private final Wear wear;
    private final Inquiries inquiries;
    private final Notices notices;
    private final Pictures pictures = new Pictures();
    private final Map<Level, Cracks> cracks = new HashMap<>();
    private final Set<Class<?>> unhandled = new HashSet<>();
    private final SequencedSet<WorldAction.WantSection> wantedSections = new LinkedHashSet<>();
    private Consumer<Incident> trialWatcher = _ -> {};

    Router(
            BlockTable table,
            Levels levels,
            EventBuffer events,
            Strays strays,
            Requests requests,
            Messages messages,
            PublicPhysics api) {
        this.levels = levels;
        this.requests = requests;
        this.effects = new Effects(table);
        this.applier = new Applier(table, levels, events, strays, effects, api);
        this.undoer = new Undoer(table, events, strays);
        this.craters = new Craters(table, levels, events);
        this.api = api;
        this.phrases = new Phrases(messages);
        this.entities = new Entities(levels, events);
        this.wear = new Wear(levels, events);
        this.inquiries = new Inquiries(levels, events, api);
        this.notices = new Notices(messages, table, levels.actors());
    }

    void accept(Action action) {
        Level level = levels.find(action.level());
        if (level == null) {
            requests.answer(action);
            return;
        }
        switch (action) {
            case FlightAction.Move move -> pictures.accept(move);
            case FlightAction.Show show -> pictures.accept(level, show);
            case FlightAction.Hide hide -> pictures.accept(hide);
            case FlightAction.Hurt hurt -> entities.accept(level, hurt);
            case CustodyAction custody -> applier.accept(custody);
            case WorldAction.WantSection want -> wantedSections.add(want);
            case WorldAction.Sheltered sheltered -> level.accept(sheltered);
            case WorldAction.Sheltering terms -> level.shelter().accept(terms);
            case ShowAction.Particles particles -> effects.accept(level, particles);
            case ShowAction.Play play -> effects.accept(level, play);
            case ShowAction.Crack crack ->
                cracks.computeIfAbsent(level, Cracks::new).accept(crack);
            case StormAction.WantEntities want -> entities.accept(level, want);
            case StormAction.Push push -> entities.accept(push);
            case StormAction.Warn warn -> notices.accept(level, warn);
            case StructureAction.Popped popped -> notices.accept(level, popped);
            case DamageAction.WantWalkers want -> wear.accept(level, want);
            case DamageAction.AskLeave ask -> inquiries.accept(level, ask);
            case DamageAction.WantContents want -> inquiries.accept(level, want);
            case DamageAction.Degrade degrade -> wear.accept(level, degrade);
            case HistoryAction.Take take -> undoer.accept(level, take);
            case HistoryAction.PutBack putBack -> undoer.accept(level, putBack);
            case HistoryAction.Remake remake -> undoer.accept(level, remake);
            case HistoryAction.Mend mend -> undoer.accept(level, mend);
            case HistoryAction.Happened happened -> announce(level, happened.incident());
            case ControlAction.Controlled controlled -> {
                level.noteZones(controlled.zones());
                requests.answer(controlled);
            }
            default -> {
                if (!requests.answer(action) && unhandled.add(action.getClass())) {
                    LoggerFactory.getLogger("Corbel").warn("Nothing carries out the engine's action {}.", action);
                }
            }
        }
    }

    private void announce(Level level, Incident incident) {
        api.announce(level, incident);
        if (incident.isTrial()) {
            LoggerFactory.getLogger("Corbel")
                    .info(
                            "Trial {}: {} blocks would have fallen at {} in {}, after {}.",
                            incident.id(),
                            incident.blockCount(),
                            incident.firstPos(),
                            level.id(),
                            phrases.trigger(incident));
            trialWatcher.accept(incident);
        }
    }

    void watchTrials(Consumer<Incident> watcher) {
        trialWatcher = watcher;
    }

    void refuseRemovals(boolean isOn) {
        applier.refuseRemovals(isOn);
    }

    Guides guides() {
        return guides;
    }

    /** For reading the engine's actions, which comes first in a tick. It gets as far as this only in a burst. */
    static Deadline readingDeadline(long startNanos, HostSettings settings) {
        return until(READING_UNTIL, startNanos, settings);
    }

    private static Deadline until(double share, long startNanos, HostSettings settings) {
        return Deadline.at(startNanos + (long) (share * settings.applyBudgetUs() * 1000));
    }

    void work(long startNanos, HostSettings settings) {
        levels.leaveCratersTo(settings.enabled() ? craters::explode : null);
        sendSections(until(SECTIONS_UNTIL, startNanos, settings));
        Deadline surroundingsEnd = until(SURROUNDINGS_UNTIL, startNanos, settings);
        entities.tick(surroundingsEnd);
        wear.tick(surroundingsEnd);
        inquiries.answer(surroundingsEnd);
        Deadline blocksEnd = until(BLOCKS_UNTIL, startNanos, settings);
        applier.apply(blocksEnd);
        undoer.apply(blocksEnd);
        Deadline effectsEnd = until(EFFECTS_UNTIL, startNanos, settings);
        effects.send(levels, settings.maxEffectsPerPlayer(), effectsEnd);
        cracks.values().forEach(ofLevel -> ofLevel.send(effectsEnd));
        Deadline end = until(ALL_UNTIL, startNanos, settings);
        pictures.draw(settings.maxPictures(), end);
        guides.tick(levels, end);
        if (!end.hasPassed()) {
            applier.apply(end);
        }
        if (!end.hasPassed()) {
            sendSections(end);
        }
    }

    /** For the stop, when there is no budget and nobody is watching. */
    void finishWork() {
        sendSections(Deadline.NEVER);
        applier.apply(Deadline.NEVER);
        undoer.apply(Deadline.NEVER);
    }

    /** While game time stands still an undo goes on, since an admin is waiting for it. */
    void idle(Deadline deadline) {
        sendSections(deadline);
        undoer.apply(deadline);
    }

    private void sendSections(Deadline deadline) {
        while (!wantedSections.isEmpty()) {
            WorldAction.WantSection want = wantedSections.removeFirst();
            Level level = levels.find(want.level());
            if (level != null) {
                level.sendSection(want.at());
            }
            if (deadline.hasPassed()) {
                return;
            }
        }
    }

    int pictureCount() {
        return pictures.drawnCount();
    }

    boolean isIdle() {
        return applier.isIdle() && undoer.isIdle() && wantedSections.isEmpty() && pictures.drawnCount() == 0;
    }

    private void giveBack(Level level) {
        try {
            applier.giveBack(level);
        } finally {
            undoer.giveBack(level);
        }
    }

    /** Leaves nothing of Corbel's in a level: no block held, no picture and no crack. */
    void leave(Level level) {
        try {
            giveBack(level);
        } finally {
            pictures.clear(level);
            guides.clear(level);
            Cracks ofLevel = cracks.remove(level);
            if (ofLevel != null) {
                ofLevel.clear();
            }
        }
    }
}
