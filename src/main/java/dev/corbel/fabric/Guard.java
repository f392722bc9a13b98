package dev.corbel.fabric;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the adapter's faults from the game, which would stop the server for them. */
public final class Guard {
    public static final Logger LOG = LoggerFactory.getLogger("Corbel");
    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

    private static volatile boolean isArmed;

    private Guard() {}

    static void arm() {
        isArmed = true;
    }

    /** False unless the self-check has passed. Until then a hook must not touch the rest of the adapter. */
    public static boolean isArmed() {
        return isArmed;
    }

    public static void run(String activity, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | LinkageError fault) {
            report(activity, fault);
        }
    }

    /** Logs only an activity's first fault, since the next tick would repeat it. */
    public static void report(String activity, Throwable fault) {
        if (REPORTED.add(activity)) {
            LOG.error("Corbel met a fault while " + activity + ". The server goes on; please report this.", fault);
        }
    }

    /** Each world that single player opens gets its own reports. */
    static void forgetReports() {
        REPORTED.clear();
    }
}
