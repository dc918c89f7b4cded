package dev.firedraft.importer.sql.text;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Reader;

/** A file's characters, with a short look ahead and the number of the line. */
final class CharacterReader {
    static final int END = -1;
    private final Reader source;
    private final char[] buffer = new char[1 << 16];
    private int at;
    private int filled;
    private int line = 1;

    CharacterReader(Reader source) {
        this.source = source;
    }

    int line() {
        return line;
    }

    int peek(int ahead) throws IOException {
        while (at + ahead >= filled) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("it was stopped");
            }
            System.arraycopy(buffer, at, buffer, 0, filled - at);
            filled -= at;
            at = 0;
            int read = source.read(buffer, filled, buffer.length - filled);
            if (read < 0) {
                return END;
            }
            filled += read;
        }
        return buffer[at + ahead];
    }

    /** Every kind of line ending comes as one line feed. */
    int next() throws IOException {
        int c = peek(0);
        if (c == END) {
            return END;
        }
        at++;
        if (c == '\r' && peek(0) == '\n') {
            at++;
        }
        if (c == '\r' || c == '\n') {
            line++;
            return '\n';
        }
        return c;
    }

    /** In any case. */
    boolean startWith(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) {
            if (Character.toUpperCase(peek(i)) != Character.toUpperCase(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    boolean skip(String text) throws IOException {
        boolean found = startWith(text);
        if (found) {
            at += text.length();
        }
        return found;
    }

    /** Passes the rest of the line, but not its ending, and gives at most {@code keep} characters of it. */
    String restOfLine(int keep) throws IOException {
        StringBuilder text = new StringBuilder();
        while (!endsLine(peek(0))) {
            int c = next();
            if (text.length() < keep) {
                text.append((char) c);
            }
        }
        return text.toString();
    }

    /** Whether only blanks, a semicolon or a comment follow on this line, from {@code ahead} on. */
    boolean blankFrom(int ahead) throws IOException {
        int i = ahead;
        while (i < ahead + 200 && (peek(i) == ' ' || peek(i) == '\t' || peek(i) == ';')) {
            i++;
        }
        return endsLine(peek(i)) || (peek(i) == '-' && peek(i + 1) == '-');
    }

    private static boolean endsLine(int c) {
        return c == '\n' || c == '\r' || c == END;
    }
}
