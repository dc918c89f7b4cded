/** What a model's grants and fields demand of a client, resolved once for both the rules and the offline verdict. */
@NullMarked
package dev.firedraft.access;

import org.jspecify.annotations.NullMarked;
