package dev.firedraft.files.json;

/**
 * A comment in a JSON text.
 *
 * @param item the value that it stands by, counted from 0 in the order in which values start
 * @param text with its slashes and stars
 */
public record Comment(int item, Spot spot, String text) {
    /** Where a comment stands in relation to its value. */
    public enum Spot {
        /** On a line of its own before the value, or before its key. */
        ABOVE,
        /** On the line on which the value ends. */
        BESIDE,
        /** On the line of the opening bracket. */
        OPENING,
        /** On a line of its own before the closing bracket. */
        CLOSING,
        /** On a line of its own at the end of the file. */
        BELOW
    }
}
