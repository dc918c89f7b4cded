package dev.firedraft.code.source;

import dev.firedraft.support.Lists;
import java.util.List;

/** Lays code out in the manner of Prettier, at a hundred columns. */
final class Printer {
    private static final int COLUMNS = 100;
    private static final int INDENT = 2;

    /** The width of what cannot stand on one line. */
    private static final int TALL = 10_000;

    private final StringBuilder out = new StringBuilder();
    private int lineStart;

    private Printer() {}

    static String print(Code code) {
        Printer printer = new Printer();
        printer.write(code, 0, 0);
        return printer.out.toString();
    }

    /** @param after the width of what has to follow on the same line */
    private Printer write(Code code, int indent, int after) {
        return code.match(
                text -> append(text.text()),
                joined -> {
                    List<Code> parts = joined.parts();
                    for (int at = 0; at < parts.size(); at++) {
                        if (parts.get(at) instanceof Code.Text text) {
                            append(text.text());
                            continue;
                        }
                        List<Code> rest = parts.subList(at + 1, parts.size());
                        write(
                                parts.get(at),
                                indent,
                                headWidth(new Code.Joined(rest))
                                        + (Lists.all(rest, Code.Text.class::isInstance) ? after : 0));
                    }
                    return this;
                },
                items -> fits(items, after) || items.items().isEmpty() || hugsLast(items)
                        ? inline(items, indent, after)
                        : spread(items, indent),
                chain -> {
                    boolean fits = fits(chain, after);
                    write(chain.parts().get(0), indent, 0);
                    for (Code part : chain.parts().subList(1, chain.parts().size())) {
                        (fits
                                        ? append(chain.operator())
                                        : newline(indent + INDENT)
                                                .append(chain.operator().stripLeading()))
                                .write(part, indent + INDENT, after);
                    }
                    return this;
                },
                lines -> {
                    for (int at = 0; at < lines.lines().size(); at++) {
                        (at == 0 ? this : newline(indent)).write(lines.lines().get(at), indent, 0);
                    }
                    return this;
                },
                block -> block.lines().isEmpty()
                        ? append("{}")
                        : append("{")
                                .newline(indent + INDENT)
                                .write(new Code.Lines(block.lines()), indent + INDENT, 0)
                                .newline(indent)
                                .append("}"));
    }

    private boolean fits(Code code, int after) {
        return out.length() - lineStart + width(code) + after <= COLUMNS;
    }

    private Printer inline(Code.Items items, int indent, int after) {
        String pad = padding(items);
        append(items.open() + pad);
        for (int at = 0; at < items.items().size(); at++) {
            append(at == 0 ? "" : items.separator() + " ")
                    .write(items.items().get(at), indent, at + 1 < items.items().size() ? -TALL : after + 1);
        }
        return append(pad + items.close());
    }

    private Printer spread(Code.Items items, int indent) {
        append(items.open());
        for (int at = 0; at < items.items().size(); at++) {
            // TypeScript takes no comma after the last argument of a type.
            boolean bare = at + 1 == items.items().size() && items.open().equals("<");
            newline(indent + INDENT)
                    .write(items.items().get(at), indent + INDENT, 1)
                    .append(bare ? "" : items.separator());
        }
        return newline(indent).append(items.close());
    }

    /** A call keeps its line where only its last argument, an object or a function, needs more. */
    private boolean hugsLast(Code.Items items) {
        Code last = items.items().get(items.items().size() - 1);
        Code end = last instanceof Code.Joined joined
                ? Lists.last(Lists.filter(joined.parts(), part -> !part.equals(Code.none())))
                        .orElse(last)
                : last;
        boolean isFunction = items.items().size() == 1
                && last instanceof Code.Joined arrow
                && Lists.any(
                        arrow.parts(),
                        part -> part instanceof Code.Text text && text.text().contains(") => "))
                && width(last) + 2 * INDENT > COLUMNS;
        boolean opens = isFunction
                || end instanceof Code.Block
                || (end.equals(last)
                        && last instanceof Code.Items inner
                        && !inner.open().equals("("));
        int before = items.items().stream()
                .limit(items.items().size() - 1L)
                .mapToInt(item -> width(item) + 2)
                .sum();
        return items.open().equals("(") && opens && out.length() - lineStart + before + headWidth(last) < COLUMNS;
    }

    private static String padding(Code.Items items) {
        return items.open().equals("{") && !items.items().isEmpty() ? " " : "";
    }

    private static int width(Code code) {
        return Math.min(
                TALL,
                code.match(
                        text -> text.text().length(),
                        joined -> width(joined.parts()),
                        items -> width(items.items())
                                + 2 * Math.max(1, items.items().size())
                                + 2 * padding(items).length(),
                        chain -> width(chain.parts())
                                + chain.operator().length() * (chain.parts().size() - 1),
                        lines -> lines.lines().size() == 1 ? width(lines.lines()) : TALL,
                        block -> block.lines().isEmpty() ? 2 : TALL));
    }

    private static int width(List<Code> parts) {
        int sum = 0;
        for (int at = 0; at < parts.size() && sum <= COLUMNS; at++) {
            sum += width(parts.get(at));
        }
        return sum;
    }

    /** Up to the first place at which it can break. */
    private static int headWidth(Code code) {
        if (code instanceof Code.Joined joined) {
            int sum = 0;
            for (Code part : joined.parts()) {
                sum += headWidth(part);
                if (!(part instanceof Code.Text)) {
                    break;
                }
            }
            return sum;
        }
        return code instanceof Code.Text text ? text.text().length() : 1;
    }

    private Printer append(String text) {
        out.append(text);
        return this;
    }

    private Printer newline(int indent) {
        while (out.length() > lineStart && out.charAt(out.length() - 1) == ' ') {
            out.setLength(out.length() - 1);
        }
        out.append('\n');
        lineStart = out.length();
        return append(" ".repeat(indent));
    }
}
