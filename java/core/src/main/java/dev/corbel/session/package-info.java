/** Internal. Starts, ticks and stops an engine, and keeps its faults from the server. */
package dev.corbel.session;
