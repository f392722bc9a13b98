/** Internal. What stands behind {@link dev.corbel.api}. */
package dev.corbel.mods;
