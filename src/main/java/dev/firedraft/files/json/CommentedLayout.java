package dev.firedraft.files.json;

import dev.firedraft.files.json.Comment.Spot;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Prints JSON with comments. A group with a comment inside has an item on each line; the rest is laid out as ever. */
final class CommentedLayout {
    private final NavigableMap<Integer, List<Comment>> byItem = new TreeMap<>();
    private final StringBuilder out = new StringBuilder();

    CommentedLayout(List<Comment> comments) {
        comments.forEach(comment -> byItem.computeIfAbsent(comment.item(), item -> new ArrayList<>(1))
                .add(comment));
    }

    String print(Json json) {
        JsonPart root = JsonPart.allOf(json).get(0);
        print("", root, "");
        at(root, Spot.BELOW).forEach(text -> out.append('\n').append(text));
        return out.toString();
    }

    private void print(String indent, JsonPart part, String comma) {
        at(part, Spot.ABOVE).forEach(text -> out.append(indent).append(text).append('\n'));
        if (holdsComments(part)) {
            String inner = indent + JsonLayout.INDENT;
            out.append(indent).append(part.item.label()).append(part.isObject() ? '{' : '[');
            at(part, Spot.OPENING).forEach(text -> out.append(' ').append(text));
            for (JsonPart child : part.children) {
                out.append('\n');
                print(inner, child, child.end < part.end ? "," : "");
            }
            at(part, Spot.CLOSING)
                    .forEach(text -> out.append('\n').append(inner).append(text));
            out.append('\n').append(indent).append(part.isObject() ? '}' : ']').append(comma);
        } else {
            out.append(JsonLayout.compact(indent, part.item, comma));
        }
        at(part, Spot.BESIDE).forEach(text -> out.append(' ').append(text));
    }

    private boolean holdsComments(JsonPart part) {
        return !byItem.subMap(part.number, false, part.end, false).isEmpty()
                || !at(part, Spot.OPENING).isEmpty()
                || !at(part, Spot.CLOSING).isEmpty();
    }

    private List<String> at(JsonPart part, Spot spot) {
        return byItem.getOrDefault(part.number, List.of()).stream()
                .filter(comment -> comment.spot() == spot)
                .map(Comment::text)
                .toList();
    }
}
