/** A Firebase project folder: its configuration, and exporting rules and indexes into it. */
@NullMarked
package dev.firedraft.export.repo;

import org.jspecify.annotations.NullMarked;
