package dev.corbel.api;

/** How a block is loaded, where that is worst. Other code must not implement this. */
public interface Stress {
    /** Load over limit. Above 1 the block gives way. */
    double ratio();

    /** {@code compression}, {@code tension}, {@code bending}, {@code shear} or {@code buckling}; more may be added. */
    String mode();
}
