/** Internal. The open dimensions, their players and the block table. Adapters report to these. */
package dev.corbel.world;
