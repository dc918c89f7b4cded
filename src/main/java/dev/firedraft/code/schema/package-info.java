/** JSON Schemas for the documents of a model, as plain JSON. */
@NullMarked
package dev.firedraft.code.schema;

import org.jspecify.annotations.NullMarked;
