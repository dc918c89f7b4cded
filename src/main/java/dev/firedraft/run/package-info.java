/** Patterns and requests on the sample data, in memory and under the rules as they would be exported. */
@NullMarked
package dev.firedraft.run;

import org.jspecify.annotations.NullMarked;
