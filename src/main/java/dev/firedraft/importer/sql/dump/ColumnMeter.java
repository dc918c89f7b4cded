package dev.firedraft.importer.sql.dump;

import dev.firedraft.importer.sql.text.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures one column's values as they pass. */
final class ColumnMeter {
    private static final int VALUES_OF_COLUMN = 5_000;
    private static final int LONGEST_COUNTED = 40;

    /** How many more different values the whole dump may remember, which bounds its memory. */
    static final class Room {
        private int left = 500_000;
    }

    private final Map<String, long[]> counts = new HashMap<>();
    private boolean overflowed;
    private long values;
    private long bytes;
    private long longest;

    void add(List<Token> cell, boolean binary, Room room) {
        Token value = cell.stream()
                .filter(token -> token.kind() == Token.Kind.STRING)
                .findFirst()
                .orElse(cell.get(cell.size() - 1));
        if (value.is("NULL", "DEFAULT")) {
            return;
        }
        long length = CellSize.of(cell, binary);
        values++;
        bytes += length;
        longest = Math.max(longest, length);
        String text = value.isGroup() ? value.sql() : value.text();
        long[] count = counts.get(text);
        if (count != null) {
            count[0]++;
        } else if (text.length() <= LONGEST_COUNTED && counts.size() < VALUES_OF_COLUMN && room.left > 0) {
            room.left--;
            counts.put(text, new long[] {1});
        } else {
            overflowed = true;
        }
    }

    Column.Seen seen() {
        return new Column.Seen(
                values,
                bytes,
                longest,
                overflowed ? 0 : counts.size(),
                counts.values().stream().mapToLong(count -> count[0]).max().orElse(0));
    }
}
