package dev.firedraft.rules;

/** A stretch of text in code points, from its first up to the one after its last. */
public record TextRange(int start, int end) {}
