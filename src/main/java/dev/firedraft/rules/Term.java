package dev.firedraft.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An expression. Two are equal whatever their spacing, quotes, brackets and comments. */
public final class Term {
    /** What {@link #text} and {@link #parts} hold. */
    public enum Kind {
        /** A variable, or {@code true}, {@code false} or {@code null}. */
        NAME,
        /** The id at a position of the matched path, whatever its wildcard is called. */
        ID,
        /** The text without quotes and escapes. */
        STRING,
        NUMBER,
        /** Bytes, or a string with a rare escape, as written. */
        OTHER_LITERAL,
        /** {@code a.text} and {@code a['text']}. */
        MEMBER,
        /** A function's name, and the arguments. */
        CALL,
        /** A method's name, and the receiver before the arguments. */
        METHOD,
        /** An operator and its operands. A chain of {@code &&} or of {@code ||} is one term. */
        OPERATION,
        LIST,
        /** Keys and values in turn. */
        MAP,
        /** One part for each segment. */
        PATH
    }

    public static final Term TRUE = leaf(Kind.NAME, "true");
    public static final Term FALSE = leaf(Kind.NAME, "false");

    private final Kind kind;
    private final String text;
    private final List<Term> parts;
    private final String source;
    private final int hash;
    private final long size;
    private final int depth;

    Term(Kind kind, String text, List<Term> parts, String source) {
        this.kind = kind;
        this.text = text;
        this.parts = List.copyOf(parts);
        this.source = source;
        hash = Objects.hash(kind.name(), text, parts);
        long inside = 0;
        int deepest = 0;
        for (Term part : parts) {
            inside += part.size;
            deepest = Math.max(deepest, part.depth);
        }
        size = 1 + inside;
        depth = 1 + deepest;
    }

    public static Term leaf(Kind kind, String text) {
        return new Term(kind, text, List.of(), text);
    }

    public static Term operation(String operator, List<Term> operands) {
        return new Term(Kind.OPERATION, operator, operands, operator);
    }

    public static Term list(List<Term> elements) {
        return new Term(Kind.LIST, "", elements, "[]");
    }

    public int depth() {
        return depth;
    }

    public Kind kind() {
        return kind;
    }

    public String text() {
        return text;
    }

    public List<Term> parts() {
        return parts;
    }

    public Term part(int index) {
        return parts.get(index);
    }

    /** As the file has it, without any brackets round the whole. It means nothing for a term that was made or changed. */
    public String source() {
        return source;
    }

    /** How many terms this is, counting one that stands in several places each time. */
    public long size() {
        return size;
    }

    public Term withParts(List<Term> others) {
        return new Term(kind, text, others, source);
    }

    public boolean is(String operator) {
        return kind == Kind.OPERATION && text.equals(operator);
    }

    /** What {@code &&} or {@code ||} joins here, through any brackets; this alone where it is something else. */
    public List<Term> joinedBy(String operator) {
        return is(operator)
                ? parts.stream()
                        .flatMap(part -> part.joinedBy(operator).stream())
                        .toList()
                : List.of(this);
    }

    /** This term and every one inside it, in the order of the text. */
    public List<Term> flatten() {
        List<Term> all = new ArrayList<>();
        addTo(all);
        return all;
    }

    private void addTo(List<Term> all) {
        all.add(this);
        for (Term part : parts) {
            part.addTo(all);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Term term
                && hash == term.hash
                && kind == term.kind
                && text.equals(term.text)
                && parts.equals(term.parts);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return source;
    }
}
