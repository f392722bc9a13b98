/** Internal. What players see and hear. None of it changes the world. */
package dev.corbel.show;
