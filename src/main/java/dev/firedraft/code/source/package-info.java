/** TypeScript as text, and what every target has in common: names, types and paths. */
@NullMarked
package dev.firedraft.code.source;

import org.jspecify.annotations.NullMarked;
