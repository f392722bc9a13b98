/**
 * Corbel for other mods and for Minestom servers. This package alone is public: it keeps working in every later
 * release, and nothing else in the jar is promised to. Start at {@link dev.corbel.api.Physics#onStart}.
 */
package dev.corbel.api;
