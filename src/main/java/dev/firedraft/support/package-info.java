/** Lists, figures and text output, which know nothing of Firestore. */
@NullMarked
package dev.firedraft.support;

import org.jspecify.annotations.NullMarked;
