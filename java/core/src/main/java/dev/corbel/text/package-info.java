/** Internal. Turns the language file into lines for people. */
package dev.corbel.text;
