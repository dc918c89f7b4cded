package dev.firedraft.importer.sql.dump;

import dev.firedraft.importer.sql.text.Token;
import java.util.List;
import java.util.stream.Stream;

/** How many bytes a value has, however the dump spells it. */
final class CellSize {
    private CellSize() {}

    /** Text is measured in UTF-8, as Firestore stores it, and binary data as it lies in the file. */
    static long of(List<Token> cell, boolean binary) {
        Token last = cell.get(cell.size() - 1);
        if (last.kind() == Token.Kind.NUMBER && last.text().startsWith("0x")) {
            return (last.bytes() - 1) / 2;
        }
        if (cell.size() == 1 && !binary) {
            return last.bytes();
        }
        List<Token> tokens = flat(cell).toList();
        List<Token> strings = tokens.stream()
                .filter(token -> token.kind() == Token.Kind.STRING)
                .toList();
        if (strings.isEmpty()) {
            return binary ? last.storedBytes() : last.bytes();
        }
        // Further strings are the arguments of a function, unless they are joined on.
        Token first = strings.get(0);
        long size = (tokens.stream().anyMatch(token -> token.is("|", "+")) ? strings.stream() : Stream.of(first))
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
