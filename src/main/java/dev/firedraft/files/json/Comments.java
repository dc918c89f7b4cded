package dev.firedraft.files.json;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.firedraft.files.json.Comment.Spot;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The comments of one JSON tree. They mean nothing beside another tree until they have followed the change. */
public record Comments(List<Comment> all) {
    public static final Comments NONE = new Comments(List.of());

    private static final int LONGEST_MENTION = 80;
    private static final int MOST_MENTIONS = 4;

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /**
     * The same comments, by the same things in a changed tree. One whose thing is gone moves to the end of what held
     * that thing, under a line that names it, so that it is not read as being about a neighbour.
     */
    public Comments follow(Json before, Json after) {
        List<JsonPart> parts = JsonPart.allOf(before);
        JsonMatch match = new JsonMatch(parts, JsonPart.allOf(after));
        List<Comment> kept = new ArrayList<>();
        List<Comment> displaced = new ArrayList<>();
        int mentioned = -1;
        for (Comment comment : all) {
            JsonPart part = parts.get(comment.item());
            JsonPart now = match.successor(part);
            if (now != null) {
                boolean inside = comment.spot() == Spot.OPENING || comment.spot() == Spot.CLOSING;
                // A line has room for the comments of only one part.
                boolean noRoom = match.wasJoined(part) || (inside && !now.isGroup());
                kept.add(new Comment(now.number, noRoom ? Spot.ABOVE : comment.spot(), comment.text()));
                continue;
            }
            JsonPart outermost = part;
            while (match.successor(requireNonNull(outermost.parent)) == null) {
                outermost = outermost.parent;
            }
            JsonPart holder = requireNonNull(match.successor(outermost.parent));
            Spot spot = holder.isGroup() ? Spot.CLOSING : Spot.ABOVE;
            if (mentioned != part.number) {
                mentioned = part.number;
                displaced.add(new Comment(holder.number, spot, heading(part, outermost)));
            }
            displaced.add(new Comment(holder.number, spot, comment.text()));
        }
        kept.addAll(displaced);
        return new Comments(List.copyOf(kept));
    }

    /** The tree as {@link JsonLayout#compact} prints it, with these comments. */
    public String print(Json json) {
        return isEmpty() ? JsonLayout.compact(json) : new CommentedLayout(all).print(json);
    }

    /** {@code // Stood by "title" in "posts/{postId}":} */
    private static String heading(JsonPart part, JsonPart outermost) {
        return Stream.iterate(
                        part, around -> around.number >= outermost.number, around -> requireNonNull(around.parent))
                .filter(around -> around.equals(part) || around.name().isPresent() || around.equals(outermost))
                .limit(MOST_MENTIONS)
                .map(Comments::mention)
                .collect(joining(" in ", "// Stood by ", ":"));
    }

    private static String mention(JsonPart part) {
        String label = part.item.label();
        String text = part.name()
                .orElseGet(() -> part.isGroup() && !label.isEmpty()
                        ? label.substring(0, label.lastIndexOf(':'))
                        : label + JsonLayout.compact(part.item.value()).replaceAll("\n *", " "));
        return Cursor.shortened(text, LONGEST_MENTION);
    }
}
