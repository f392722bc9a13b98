/** Internal. Loads the native library, and carries events to the engine and actions back. */
package dev.corbel.bridge;
