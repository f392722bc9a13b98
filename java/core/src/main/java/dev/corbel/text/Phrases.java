package dev.corbel.text;

import dev.corbel.protocol.Agent;
import dev.corbel.protocol.Cause;
import dev.corbel.protocol.Incident;
import dev.corbel.protocol.Mode;
import dev.corbel.protocol.Reason;
import dev.corbel.protocol.Stress;

/** The engine's terms in a player's words, as parts of a message. */
public record Phrases(Messages messages) {
    /** {@code oak planks} for {@code minecraft:oak_planks}. */
    public static String block(String name) {
        return name.substring(name.indexOf(':') + 1).replace('_', ' ');
    }

    /** Rounded up, so that an overload never reads as 100%. */
    public static long percent(double ratio) {
        return (long) Math.ceil(Math.min(ratio * 100 - 1e-9, 9999));
    }

    /** {@code 131% of its limit in bending}. */
    public String stress(Stress stress) {
        return messages.plain("phrase.stress", percent(stress.ratio()), mode(stress.mode()));
    }

    private String mode(Mode mode) {
        return messages.plain(
                switch (mode) {
                    case COMPRESSION -> "mode.compression";
                    case TENSION -> "mode.tension";
                    case BENDING -> "mode.bending";
                    case SHEAR -> "mode.shear";
                    case BUCKLING -> "mode.buckling";
                });
    }

    public static long celsius(double kelvin) {
        return Math.round(kelvin - 273.15);
    }

    /** Completes "the block …". */
    public String reason(Reason reason) {
        return switch (reason) {
            case Reason.Overload(Stress stress) -> messages.plain("reason.overload", stress(stress));
            case Reason.Placement(Stress stress) -> messages.plain("reason.overload", stress(stress));
            case Reason.CutOff() -> messages.plain("reason.cut_off");
            case Reason.CaveIn(int reach) -> messages.plain("reason.cave_in", reach);
            case Reason.Island() -> messages.plain("reason.island");
            case Reason.Wind(double speed) -> messages.plain("reason.wind", Math.round(speed));
            case Reason.Impact(double energy) -> messages.plain("reason.impact", Math.round(energy / 1000));
            case Reason.Blast(double power) -> messages.plain("reason.blast", Math.round(power));
            case Reason.Shot(double energy) -> messages.plain("reason.shot", Math.round(energy));
            case Reason.Heat(double kelvin) -> messages.plain("reason.heat", celsius(kelvin));
        };
    }

    /** Who or what set it off: {@code a block broken by Alex}. */
    public String trigger(Incident incident) {
        String what = messages.plain(cause(incident.blame().cause()));
        return incident.actorName().isEmpty() ? what : messages.plain("phrase.by", what, incident.actorName());
    }

    private static String cause(Cause cause) {
        return switch (cause) {
            case PLACE -> "cause.place";
            case BREAK -> "cause.break";
            case EXPLOSION -> "cause.explosion";
            case FIRE -> "cause.fire";
            case PISTON -> "cause.piston";
            case LANDING, RUBBLE, IMPACT -> "cause.landing";
            case GROWTH -> "cause.growth";
            case COMMAND -> "cause.command";
            case MOB -> "cause.mob";
            case STORM -> "cause.storm";
            case PROJECTILE -> "cause.projectile";
            case CROWD -> "cause.crowd";
            case SNOW -> "cause.snow";
            case CONTENTS -> "cause.contents";
            case RAIN -> "cause.rain";
            case OTHER, COLLAPSE, CAVE_IN, REFUSAL -> "cause.other";
        };
    }

    /** Completes "it was damaged by …". */
    public String agent(Agent agent) {
        return messages.plain(
                switch (agent) {
                    case BLAST -> "cause.explosion";
                    case PROJECTILE -> "cause.projectile";
                    case FALL -> "agent.fall";
                    case DEBRIS -> "agent.debris";
                    case HEAT -> "agent.heat";
                });
    }

    public String age(long seconds) {
        if (seconds < 120) {
            return messages.plain("age.seconds", Math.max(0, seconds));
        } else if (seconds < 7200) {
            return messages.plain("age.minutes", seconds / 60);
        }
        return seconds < 172_800
                ? messages.plain("age.hours", seconds / 3600)
                : messages.plain("age.days", seconds / 86_400);
    }
}
