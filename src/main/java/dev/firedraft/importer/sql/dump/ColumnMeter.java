package dev.firedraft.importer.sql.dump;

import dev.firedraft.importer.sql.text.Token;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures one column's values as they pass. */
final class ColumnMeter {
    private static final int VALUES_OF_COLUMN = 5_000;
    private static final int LONGEST_COUNTED = 40;

    /** How many more different values the whole dump may remember, which bounds its memory. */
    static final class Budget {
        private int left = 500_000;
    }

    private final Map<String, Long> counts = new HashMap<>();
    private boolean overflowed;
    private long values;
    private long bytes;
    private long longest;

    void add(List<Token> cell, boolean binary, Budget budget) {
        Token value =
                Lists.first(cell, token -> token.kind() == Token.Kind.STRING).orElse(cell.get(cell.size() - 1));
        if (value.is("NULL", "DEFAULT")) {
            return;
        }
        long length = size(cell, binary);
        values++;
        bytes += length;
        longest = Math.max(longest, length);
        String text = value.isGroup() ? value.sql() : value.text();
        if (counts.containsKey(text)) {
            counts.merge(text, 1L, Long::sum);
        } else if (text.length() <= LONGEST_COUNTED && counts.size() < VALUES_OF_COLUMN && budget.left > 0) {
            budget.left--;
            counts.put(text, 1L);
        } else {
            overflowed = true;
        }
    }

    Column.Seen seen() {
        long commonest = counts.isEmpty() ? 0 : Collections.max(counts.values());
        return new Column.Seen(values, bytes, longest, overflowed ? 0 : counts.size(), commonest);
    }

    /** Text is measured in UTF-8, as Firestore stores it, and binary data as it lies in the file. */
    private static long size(List<Token> cell, boolean binary) {
        Token last = cell.get(cell.size() - 1);
        if (last.kind() == Token.Kind.NUMBER && last.text().startsWith("0x")) {
            return (last.bytes() - 1) / 2;
        }
        if (cell.size() == 1 && !binary) {
            return last.bytes();
        }
        List<Token> tokens = flat(cell).toList();
        List<Token> strings = Lists.filter(tokens, token -> token.kind() == Token.Kind.STRING);
        if (strings.isEmpty()) {
            return binary ? last.storedBytes() : last.bytes();
        }
        // Further strings are the arguments of a function, unless they are joined on.
        Token first = strings.get(0);
        long size = (Lists.any(tokens, token -> token.is("|", "+")) ? strings.stream() : Stream.of(first))
                .mapToLong(string -> binary ? string.storedBytes() : string.bytes())
                .sum();
        String format =
                cell.get(0).is("decode") ? strings.get(strings.size() - 1).text() : "";
        if (cell.get(0).is("X", "UNHEX", "HEXTORAW") || format.equalsIgnoreCase("hex")) {
            return size / 2;
        }
        if (cell.get(0).is("FROM_BASE64") || format.equalsIgnoreCase("base64")) {
            return first.text().length() == size ? first.text().replace("=", "").length() * 3L / 4 : size * 3 / 4;
        }
        return binary && first.text().startsWith("\\x") ? (size - 2) / 2 : size;
    }

    private static Stream<Token> flat(List<Token> tokens) {
        return tokens.stream().flatMap(token -> token.isGroup() ? flat(token.inner()) : Stream.of(token));
    }
}
