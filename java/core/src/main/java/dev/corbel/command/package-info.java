/** Internal. The subcommands of {@code /corbel}, a class for each. */
package dev.corbel.command;
