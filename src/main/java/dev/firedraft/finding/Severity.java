package dev.firedraft.finding;

/** From the worst down. */
public enum Severity {
    ERROR,
    WARNING,
    NOTE;

    public boolean isAtLeast(Severity other) {
        return compareTo(other) <= 0;
    }
}
