/**
 * Internal. What the core needs from a server. An adapter implements these interfaces, and reports to
 * {@link dev.corbel.Corbel} and its {@link dev.corbel.host.WorldObserver}s. The core calls a host only on the server
 * thread. A block state is the game's own number for it.
 */
package dev.corbel.host;
