package dev.firedraft.support;

/** Marks a case that is still to be written. */
public final class NotYet {
private NotYet() {}

public static <T> T handled() { throw new UnsupportedOperationException("not yet handled"); }
}
