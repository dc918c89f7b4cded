/** The design report: one outline of what it says, written as HTML or Markdown. */
@NullMarked
package dev.firedraft.export.report;

import org.jspecify.annotations.NullMarked;
