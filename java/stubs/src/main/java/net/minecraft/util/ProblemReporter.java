package net.minecraft.util;

public interface ProblemReporter {
    ProblemReporter DISCARDING = new ProblemReporter() {};
}
