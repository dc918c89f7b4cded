/** Findings about the shape of the data: what lies in which document, and which documents lie where. */
@NullMarked
package dev.firedraft.checks.structure;

import org.jspecify.annotations.NullMarked;
