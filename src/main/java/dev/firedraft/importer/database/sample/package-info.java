/** Reading a few documents of each collection of a database, within a budget, and never writing. */
@NullMarked
package dev.firedraft.importer.database.sample;

import org.jspecify.annotations.NullMarked;
