/** Internal. Removes, lands and restores blocks, and accounts for each block and each item that it drops. */
package dev.corbel.apply;
