/** Internal. The few files that the Java side keeps itself. */
package dev.corbel.files;
