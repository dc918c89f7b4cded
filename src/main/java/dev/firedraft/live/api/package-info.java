/** The calls of the Firebase Rules and Firestore Admin REST APIs that a deployment needs. */
@NullMarked
package dev.firedraft.live.api;

import org.jspecify.annotations.NullMarked;
