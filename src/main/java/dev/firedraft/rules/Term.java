package dev.firedraft.rules;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
        PATH,
        /** Somebody's own expression inside a generated one: their text on one line, and its tree as the only part. */
        VERBATIM
    }

    public static final Term TRUE = leaf(Kind.NAME, "true");
    public static final Term FALSE = leaf(Kind.NAME, "false");

    private final Kind kind;
    private final String text;
    private final List<Term> parts;
    private final @Nullable Span span;
    private final int hash;
    private final long size;
    private final int depth;

    Term(Kind kind, String text, List<Term> parts, @Nullable Span span) {
        this.kind = kind;
        this.text = text;
        this.parts = List.copyOf(parts);
        this.span = span;
        hash = 31 * (31 * kind.name().hashCode() + text.hashCode()) + this.parts.hashCode();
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
        return new Term(kind, text, List.of(), null);
    }

    public static Term operation(String operator, List<Term> operands) {
        return new Term(Kind.OPERATION, operator, operands, null);
    }

    public static Term list(List<Term> elements) {
        return new Term(Kind.LIST, "", elements, null);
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

    /** As the text has it, without any brackets round the whole; as it prints, for a term that was made or changed. */
    public String source() {
        return span == null ? RulesPrinter.line(this) : span.text();
    }

    @Nullable
    Span span() {
        return span;
    }

    public Term member(String name) {
        return new Term(Kind.MEMBER, name, List.of(this), null);
    }

    public Term method(String name, Term... arguments) {
        return new Term(Kind.METHOD, name, Lists.insert(List.of(arguments), 0, this), null);
    }

    /** {@code this == other}, or with any other binary operator. */
    public Term op(String operator, Term other) {
        return operation(operator, List.of(this, other));
    }

    public Term not() {
        return operation("!", List.of(this));
    }

    /** {@code this is string}. */
    public Term isOfType(String type) {
        return op("is", leaf(Kind.STRING, type));
    }

    /** How many terms this is, counting one that stands in several places each time. */
    public long size() {
        return size;
    }

    public Term withParts(List<Term> others) {
        return new Term(kind, text, others, null);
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

    /** The names of the variables, functions, members and methods in it. */
    public Set<String> names() {
        return flatten().stream()
                .filter(term -> switch (term.kind) {
                    case NAME, CALL, MEMBER, METHOD -> true;
                    case ID, STRING, NUMBER, OTHER_LITERAL, OPERATION, LIST, MAP, PATH, VERBATIM -> false;
                })
                .map(Term::text)
                .collect(toSet());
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
        return source();
    }

    /** Where it stands in the text that it was read from; empty for a term that was made or changed. */
    public Optional<TextRange> range() {
        return Optional.ofNullable(span).map(Span::range);
    }

    /** Where it starts in the text that it was read from, from 1; 0 for a term that was made or changed. */
    public int line() {
        return span == null ? 0 : span.line();
    }
}
