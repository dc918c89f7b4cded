package dev.firedraft.importer.sql.text;

import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.sql.text.Token.Gap;
import dev.firedraft.importer.sql.text.Token.Kind;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** The statements of a file, one at a time. Rows are never held together, so a dump may be of any size. */
public final class Script {
    public static final int MAX_TOKENS = 200_000;
    public static final int MAX_DEPTH = 50;
    private static final int KEPT_OF_CELL = 64;
    private static final String[] ROUTINES = {"PROCEDURE", "PROC", "FUNCTION", "TRIGGER", "PACKAGE", "EVENT"};

    /** What is done with a file. */
    public interface Reading {
        void of(Script script) throws IOException, FileProblem;
    }

    private final String file;
    private final CharacterReader in;
    private final Lexer lexer;
    private final Consumer<Problem> problems;
    private final Deque<String> comments = new ArrayDeque<>();
    private @Nullable Token ahead;
    private int held;
    private boolean damaged;

    private Script(String file, CharacterReader in, Consumer<Problem> problems) {
        this.file = file;
        this.problems = problems;
        this.in = in;
        lexer = new Lexer(in, this::problem, comment -> {
            if (comments.size() == 20) {
                comments.removeFirst();
            }
            comments.add(comment);
        });
    }

    /** A byte-order mark, such as SQL Server's tools write, states the encoding in place of the given one. */
    public static void read(Path file, Charset encoding, Consumer<Problem> problems, Reading reading)
            throws FileProblem {
        try (BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            reading.of(new Script(
                    String.valueOf(file.getFileName()),
                    new CharacterReader(bytes, Charsets.toCharset(bytes.getBOMCharsetName(), encoding)),
                    problems));
        } catch (IOException e) {
            throw FileProblem.reading(file, e);
        }
    }

    public String file() {
        return file;
    }

    public void problem(int line, String what) {
        problems.accept(new Problem(file, line, what));
    }

    /** The sentence ends in the start of the phrase. */
    public void problem(Phrase phrase, String lead) {
        problem(phrase.line(), lead + phrase.excerpt());
    }

    public boolean isMySql() {
        return lexer.isMySql();
    }

    /** Refuses a statement whose names or allowed values are not text: two of them could then read as one. */
    public void requireNames(List<Token> tokens, boolean strings) throws FileProblem {
        Token before = Token.NOTHING;
        for (Token token : tokens) {
            boolean matters = token.isName() || (strings && !before.is("COMMENT", "DEFAULT", "=", "_binary"));
            if (matters && token.isUndecoded()) {
                throw new FileProblem(
                        file + ", line " + token.line(),
                        notText("The name " + token.text().replace(CharacterReader.UNDECODED, '?') + " is"));
            }
            requireNames(token.inner(), strings && !before.is("DEFAULT"));
            before = token;
        }
    }

    /** Refuses a file of which any byte so far is not text. */
    public void requireText() throws FileProblem {
        if (in.firstUndecodedLine() > 0) {
            throw new FileProblem(file + ", line " + in.firstUndecodedLine(), notText("The text is"));
        }
    }

    /** {@code subject} ends in its verb. */
    public String notText(String subject) {
        return subject + " not " + in.encoding().name()
                + ". Name the file's encoding with --encoding, or under Encoding in the window: latin1, for example.";
    }

    /** The last comments before and within the statement just read. */
    public List<String> comments() {
        return List.copyOf(comments);
    }

    /** Whether the statement just read has a bracket left open, or is past a limit. */
    public boolean isDamaged() {
        return damaged;
    }

    /** Routines are passed over. An INSERT comes up to its VALUES, and {@link #row} gives what follows. */
    public Optional<Phrase> next() throws IOException {
        comments.clear();
        held = 0;
        damaged = false;
        List<Token> tokens = new ArrayList<>();
        while (peek().kind() != Kind.EOF && !(!tokens.isEmpty() && startsAnother(tokens.get(0)))) {
            Token token = nested(0);
            if (token.kind() == Kind.END) {
                if (!tokens.isEmpty()) {
                    break;
                }
                continue;
            }
            if (tokens.isEmpty() || held <= MAX_TOKENS) {
                tokens.add(token);
            }
            Token first = tokens.get(0);
            if (first.is("INSERT", "REPLACE") && token.is("VALUES", "VALUE")) {
                break;
            }
            if (first.is("CREATE", "ALTER")
                    && token.is(ROUTINES)
                    && tokens.stream().noneMatch(word -> word.is("TABLE", "VIEW", "INDEX", "TYPE", "DOMAIN"))) {
                skipRoutine();
                tokens.clear();
            }
        }
        return tokens.isEmpty() ? Optional.empty() : Optional.of(new Phrase(tokens));
    }

    /** T-SQL needs no delimiter, and one that is missing elsewhere must not cost a table. */
    private boolean startsAnother(Token first) throws IOException {
        Token token = peek();
        boolean startsLine = token.gap() == Gap.LINE;
        if (token.is("CREATE")) {
            return startsLine || !first.is("GRANT", "REVOKE", "DENY", "AUDIT", "SHOW");
        }
        return (startsLine && token.is("INSERT")) || (token.is("ALTER", "DROP") && in.startWith(" TABLE"));
    }

    /** The next row of the INSERT just read. */
    public Optional<Token> row() throws IOException {
        if (peek().is(",")) {
            take();
        }
        held = 0;
        return peek().is("(") ? Optional.of(nested(0)) : Optional.empty();
    }

    /** Whether the rows of an INSERT have stopped at something that cannot follow them. */
    public boolean stoppedAmongRows() throws IOException {
        Token token = peek();
        boolean ends = token.kind() == Kind.END || token.kind() == Kind.EOF;
        return !ends && !token.is("ON", "RETURNING", "AS") && !(token.gap() == Gap.LINE && token.isName());
    }

    /** The next row after PostgreSQL's {@code COPY … FROM stdin}. */
    public Optional<List<Token>> copiedRow() throws IOException {
        in.restOfLine(0);
        in.next();
        if (in.peek(0) == CharacterReader.END) {
            problem(in.line(), "The file ends among the rows of a COPY.");
            return Optional.empty();
        }
        if (in.skip("\\.")) {
            return Optional.empty();
        }
        if (in.startWith("CREATE TABLE ")) {
            problem(in.line(), "The rows of a COPY stop here without their closing line.");
            return Optional.empty();
        }
        List<Token> cells = new ArrayList<>();
        do {
            cells.add(copiedCell());
        } while (cells.size() < MAX_TOKENS && in.skip("\t"));
        return Optional.of(cells);
    }

    private Token copiedCell() throws IOException {
        boolean isNull = in.peek(0) == '\\' && in.peek(1) == 'N';
        StringBuilder text = new StringBuilder();
        long bytes = 0;
        long stored = 0;
        while (in.peek(0) != CharacterReader.END && "\t\r\n".indexOf(in.peek(0)) < 0) {
            int c = in.next();
            c = c == '\\' && in.peek(0) >= ' ' ? in.next() : c;
            bytes += Lexer.utf8(c);
            stored += in.storedSize(c);
            if (text.length() < KEPT_OF_CELL) {
                text.append((char) c);
            }
        }
        String cell = isNull ? "NULL" : text.toString();
        return new Token(isNull ? Kind.WORD : Kind.STRING, cell, bytes, stored, in.line(), Gap.NONE, List.of());
    }

    private Token nested(int depth) throws IOException {
        Token open = take();
        damaged |= ++held > MAX_TOKENS || (open.is("(") && depth == MAX_DEPTH);
        if (!open.is("(") || depth == MAX_DEPTH) {
            return open;
        }
        List<Token> inner = new ArrayList<>();
        while (!peek().is(")", "CREATE") && peek().kind() != Kind.END && peek().kind() != Kind.EOF) {
            Token token = nested(depth + 1);
            if (held <= MAX_TOKENS) {
                inner.add(token);
            }
        }
        if (peek().is(")")) {
            take();
        } else {
            damaged = true;
        }
        return new Token(Kind.GROUP, "", 0, 0, open.line(), open.gap(), inner);
    }

    private void skipRoutine() throws IOException {
        int blocks = 0;
        while (peek().kind() != Kind.EOF) {
            // Where the end is only inferred from BEGIN and END, a wrong count must not swallow what follows.
            if (peek().is("CREATE") && !lexer.endsRoutines()) {
                return;
            }
            Token token = take();
            if (token.kind() == Kind.END && (!token.text().equals(";") || (blocks <= 0 && !lexer.endsRoutines()))) {
                return;
            }
            if (token.is("CREATE") && peek().is("TABLE") && !in.startWith(" #")) {
                problem(token.line(), "This CREATE TABLE was not read, as it is inside a routine.");
            }
            if (token.is("BEGIN", "CASE")) {
                blocks++;
            } else if (token.is("END") && !peek().is("IF", "LOOP", "WHILE", "REPEAT")) {
                blocks--;
                if (peek().is("CASE")) {
                    take();
                }
            }
        }
    }

    private Token peek() throws IOException {
        if (ahead == null) {
            ahead = lexer.next();
        }
        return ahead;
    }

    private Token take() throws IOException {
        Token token = peek();
        ahead = null;
        return token;
    }
}
