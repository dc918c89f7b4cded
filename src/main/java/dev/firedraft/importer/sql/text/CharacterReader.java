package dev.firedraft.importer.sql.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/** A file's characters, with a short look ahead and the number of the line. */
final class CharacterReader {
    static final int END = -1;
    /** Stands for bytes that are no text in the encoding, as those of a blob are not. It is no character. */
    static final char UNDECODED = '\uFFFF';

    private final Reader source;
    private final Charset encoding;
    private final char[] buffer = new char[1 << 16];
    private int at;
    private int filled;
    private int line = 1;
    private int firstUndecodedLine;

    CharacterReader(InputStream source, Charset encoding) {
        this.source = new InputStreamReader(
                source,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODED)));
        this.encoding = encoding;
    }

    Charset encoding() {
        return encoding;
    }

    /** The line of the first byte so far that is no text; 0 if there is none. */
    int firstUndecodedLine() {
        return firstUndecodedLine;
    }

    /** How many bytes of the file a character came from. A broken sequence counts as one, as most are. */
    int storedSize(int c) {
        if (c < 0x80 || c == UNDECODED) {
            return 1;
        }
        return encoding().equals(UTF_8) || Character.isSurrogate((char) c)
                ? Lexer.utf8(c)
                : encoding().encode(Character.toString(c)).remaining();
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
        if (c == UNDECODED && firstUndecodedLine == 0) {
            firstUndecodedLine = line;
        }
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
