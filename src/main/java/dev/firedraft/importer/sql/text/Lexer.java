package dev.firedraft.importer.sql.text;

import dev.firedraft.importer.sql.text.Token.Gap;
import dev.firedraft.importer.sql.text.Token.Kind;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The tokens of five dialects, and the commands of their clients that end a statement. */
final class Lexer {
    /** Characters kept of a name, a literal or a comment. */
    private static final int KEPT = 2_000;

    private static final int TAG_LENGTH = 64;
    private final CharacterReader in;
    private final BiConsumer<Integer, String> problems;
    private final Consumer<String> comments;
    private String delimiter = ";";
    /** Only MySQL escapes with a backslash, and its dumps have backticks, ENGINE or the like before the first row. */
    private boolean mysql;

    /** SQLite takes backticks too, and a backslash is plain to it. */
    private boolean sqlite;

    private boolean backticks;
    private boolean escapedQuote;
    private boolean inRows;
    private boolean batches;
    private Token last = Token.NOTHING;
    private Gap gap = Gap.LINE;
    private int line = 1;

    Lexer(CharacterReader in, BiConsumer<Integer, String> problems, Consumer<String> comments) {
        this.in = in;
        this.problems = problems;
        this.comments = comments;
    }

    /** Whether a routine's semicolons are known not to end it: there is another delimiter, or GO. */
    boolean endsRoutines() {
        return batches || !delimiter.equals(";");
    }

    boolean isMySql() {
        return mysql || (backticks && !sqlite);
    }

    Token next() throws IOException {
        skipBlanks();
        line = in.line();
        Token token = read();
        sqlite |= token.is("PRAGMA", "AUTOINCREMENT") || (token.is("TRANSACTION") && last.is("BEGIN"));
        inRows = token.kind() != Kind.END && (inRows || token.is("VALUES"));
        last = token;
        gap = Gap.NONE;
        return last;
    }

    private void skipBlanks() throws IOException {
        while (true) {
            int c = in.peek(0);
            boolean betweenStatements = gap == Gap.LINE && (last.kind() == Kind.END || last.kind() == Kind.EOF);
            if (Character.isWhitespace(c) || c == '\uFEFF' || c == '\u00A0') {
                if (in.next() == '\n') {
                    gap = Gap.LINE;
                    continue;
                }
            } else if (in.skip("--") || ((mysql || betweenStatements) && in.skip("#"))) {
                comments.accept(in.restOfLine(KEPT));
            } else if (in.skip("/*")) {
                mysql |= in.peek(0) == '!';
                comments.accept(until("*/", false, false, Kind.BODY, "comment").text());
            } else if (betweenStatements && in.skip("DELIMITER ")) {
                String chosen = in.restOfLine(TAG_LENGTH).strip().split("\\s", 2)[0];
                delimiter = chosen.isEmpty() ? ";" : chosen;
                mysql = true;
            } else if (betweenStatements && (c == '\\' || in.startWith("REM ") || in.startWith("PROMPT "))) {
                in.restOfLine(0);
            } else {
                return;
            }
            gap = gap == Gap.NONE ? Gap.SPACE : gap;
        }
    }

    private Token read() throws IOException {
        int c = in.peek(0);
        if (c == CharacterReader.END) {
            return token(Kind.EOF, "");
        }
        if (in.skip(delimiter)) {
            return token(Kind.END, delimiter);
        }
        if (gap == Gap.LINE && ((c == '/' && in.blankFrom(1)) || (in.startWith("GO") && in.blankFrom(2)))) {
            batches |= c != '/';
            in.restOfLine(0);
            return token(Kind.END, "GO");
        }
        if (in.skip("'") || in.skip("N'")) {
            return until("'", true, escapes(), Kind.STRING, "string");
        }
        if (in.skip("E'")) {
            return until("'", true, true, Kind.STRING, "string");
        }
        if (in.skip("Q'")) {
            int open = in.next();
            int pair = "[({<".indexOf(open);
            return until((pair < 0 ? (char) open : "])}>".charAt(pair)) + "'", false, false, Kind.STRING, "string");
        }
        if (c == '"' || c == '`') {
            in.next();
            backticks |= c == '`';
            return until(Character.toString(c), true, escapes() && c == '"', Kind.QUOTED, "name");
        }
        // Straight after a type or ARRAY, a square bracket is PostgreSQL's and quotes nothing.
        if (c == '[' && in.peek(1) != ']' && !(gap == Gap.NONE && (last.isName() || last.is(")", "]")))) {
            in.next();
            return until("]", true, false, Kind.QUOTED, "name");
        }
        String tag = c == '$' ? dollarTag() : "";
        if (!tag.isEmpty()) {
            in.skip(tag);
            return until(tag, false, false, Kind.BODY, "text");
        }
        return isWordPart(c) ? word() : token(Kind.SIGN, Character.toString(in.next()));
    }

    private Token word() throws IOException {
        boolean number = Character.isDigit(in.peek(0));
        StringBuilder text = new StringBuilder();
        long length = 0;
        while ((isWordPart(in.peek(0)) || (number && in.peek(0) == '.')) && !in.startWith(delimiter)) {
            int c = in.next();
            if (length++ < KEPT) {
                text.append((char) c);
            }
        }
        Token word = new Token(number ? Kind.NUMBER : Kind.WORD, text.toString(), length, length, line, gap, List.of());
        mysql |= word.is("AUTO_INCREMENT", "_binary") || (word.is("ENGINE") && last.is(")"));
        return word;
    }

    private String dollarTag() throws IOException {
        StringBuilder tag = new StringBuilder("$");
        for (int i = 1; i < TAG_LENGTH && !mysql; i++) {
            int c = in.peek(i);
            if (c == '$') {
                return tag + "$";
            }
            if (!Character.isLetter(c) && c != '_' && !(i > 1 && Character.isDigit(c))) {
                break;
            }
            tag.append((char) c);
        }
        return "";
    }

    private Token until(String close, boolean doubles, boolean escapes, Kind kind, String what) throws IOException {
        StringBuilder text = new StringBuilder();
        long bytes = 0;
        long stored = 0;
        boolean escaping = escapes;
        boolean lineStart = true;
        boolean comment = close.equals("*/");
        while (!in.skip(close) || (doubles && in.startWith(close))) {
            if (lineStart && !comment && in.startWith("CREATE TABLE")) {
                problems.accept(
                        in.line(),
                        "This CREATE TABLE was not read, as it is inside the quoted " + what + " that starts on line "
                                + line + ".");
            }
            int c = in.next();
            if (c == CharacterReader.END) {
                problems.accept(
                        line, "A " + what + " starts here and never ends, so the rest of the file was not read.");
                break;
            }
            lineStart = c == '\n' || (lineStart && Character.isWhitespace(c));
            if (c == '\\' && !escaping && doubles && kind == Kind.STRING && mustEscapeQuote()) {
                escaping = true;
                escapedQuote = true;
            }
            c = escaping && c == '\\' ? in.next() : c;
            bytes += utf8(c);
            stored += in.storedSize(c);
            if (text.length() < KEPT) {
                text.append((char) c);
            }
        }
        return new Token(kind, text.toString(), bytes, stored, line, gap, List.of());
    }

    private boolean escapes() {
        return isMySql() || escapedQuote;
    }

    /** After a backslash: whether a quote follows that cannot end the string, because more words come after it. */
    private boolean mustEscapeQuote() throws IOException {
        return in.peek(0) == '\''
                && (Character.isLetterOrDigit(in.peek(1))
                        || (inRows
                                && in.peek(1) == ' '
                                && Character.isLetterOrDigit(in.peek(2))
                                && !in.startWith("' AS ")));
    }

    static int utf8(int c) {
        if (c < 0x80 || c == CharacterReader.UNDECODED) {
            return 1;
        }
        return c < 0x800 || Character.isSurrogate((char) c) ? 2 : 3;
    }

    private static boolean isWordPart(int c) {
        return Character.isLetterOrDigit(c)
                || c == '_'
                || c == '$'
                || c == '#'
                || (c > 0xBF && !Character.isWhitespace(c));
    }

    private Token token(Kind kind, String text) {
        return new Token(kind, text, text.length(), text.length(), line, gap, List.of());
    }
}
