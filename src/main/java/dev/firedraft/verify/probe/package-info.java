/** Single requests that test the rules: one that each grant must allow, and those near it that must be refused. */
@NullMarked
package dev.firedraft.verify.probe;

import org.jspecify.annotations.NullMarked;
