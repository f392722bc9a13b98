/** Internal. Tells the engine what blocks alone do not: entities, weather, claims and contents. */
package dev.corbel.surroundings;
