/**
 * The core of Corbel, which knows no game class. Only {@link dev.corbel.api} is for other mods: every other package is
 * internal, and what is public in it is so for the sake of Corbel's own adapters.
 *
 * <p>A block change comes in at {@link dev.corbel.world.Level}, and waits in the {@link dev.corbel.bridge.EventBuffer}.
 * Once a tick the {@link dev.corbel.session.Session} hands that to the engine, and routes the actions that come back:
 * to {@code apply} if they change blocks, to {@code show} if players are to see them, or to {@code surroundings}.
 */
package dev.corbel;
