/** What a model means, resolved once: its collections, fields, links and derived writes. */
@NullMarked
package dev.firedraft.schema;

import org.jspecify.annotations.NullMarked;
