/** Internal. Proves an install, with a small collapse in the real world that a second engine judges. */
package dev.corbel.selftest;
