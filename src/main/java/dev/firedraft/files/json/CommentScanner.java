package dev.firedraft.files.json;

import dev.firedraft.files.json.Comment.Spot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the comments that Jackson skips, in a text that it has accepted, and the value that each stands by. */
final class CommentScanner {
    private static final Pattern TOKEN =
            Pattern.compile(JsonDraft.STRING_OR_COMMENT.pattern() + "|[\\[\\]{},:\\r\\n]|[-+.\\w]++");

    private record Open(int item, boolean isObject) {}

    private record Anchor(int item, Spot spot) {}

    private final List<Comment> found = new ArrayList<>();
    private final List<String> waiting = new ArrayList<>();
    private final Deque<Open> open = new ArrayDeque<>();

    /** What a comment at the end of this line stands by; null until the line has a value or a bracket. */
    private @Nullable Anchor onLine;

    private int item = -1;
    private boolean afterKey;

    private CommentScanner() {}

    static List<Comment> scan(String text) {
        CommentScanner scanner = new CommentScanner();
        Matcher token = TOKEN.matcher(text);
        while (token.find()) {
            char first = text.charAt(token.start());
            if (first == '/') {
                scanner.waiting.add(token.group().replace("\r\n", "\n").replace('\r', '\n'));
            } else {
                scanner.pass(first);
            }
        }
        scanner.pass('\n');
        scanner.attach(new Anchor(0, Spot.BELOW));
        return List.copyOf(scanner.found);
    }

    private void pass(char first) {
        switch (first) {
            case '\r', '\n' -> {
                attach(onLine);
                onLine = null;
            }
            case ',', ':' -> attach(onLine);
            case ']', '}' -> {
                int closed = open.pop().item();
                attach(onLine == null ? new Anchor(closed, Spot.CLOSING) : onLine);
                onLine = new Anchor(closed, Spot.BESIDE);
            }
            default -> start(first);
        }
    }

    /** A key or a value. */
    private void start(char first) {
        if (!afterKey) {
            item++;
        }
        attach(new Anchor(item, Spot.ABOVE));
        afterKey = !afterKey && !open.isEmpty() && open.element().isObject();
        if (first == '[' || first == '{') {
            open.push(new Open(item, first == '{'));
            onLine = new Anchor(item, Spot.OPENING);
        } else {
            onLine = afterKey ? null : new Anchor(item, Spot.BESIDE);
        }
    }

    private void attach(@Nullable Anchor anchor) {
        if (anchor != null) {
            waiting.forEach(text -> found.add(new Comment(anchor.item(), anchor.spot(), text)));
            waiting.clear();
        }
    }
}
