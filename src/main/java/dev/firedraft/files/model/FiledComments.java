package dev.firedraft.files.model;

import dev.firedraft.files.json.Comment;
import dev.firedraft.files.json.Comments;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.support.json.Json;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Carries a model's comments through changes of its parts, each at the cost of that part alone. A comment is filed under
 * the collection or pattern that it stands in, by identity, or else under its key at the top of the file.
 */
public final class FiledComments {
    /** A value, counted from the start of what it is filed under. */
    private record Address(Object owner, int offset) {}

    private final IdentityHashMap<Object, List<Comment>> filed = new IdentityHashMap<>();

    public FiledComments(Comments comments, Model model) {
        if (!comments.isEmpty()) {
            file(comments, addresses(model, ModelFormat.write(model)));
        }
    }

    /** The part has the settings of the model as it is by now, and some or all of its very collections and patterns. */
    public void follow(Model part, Model changed) {
        if (filed.isEmpty()) {
            return;
        }
        // The layout is as large as the whole model, and seldom changes.
        boolean sameLayout = part.layout().equals(changed.layout());
        Json before = ModelFormat.write(sameLayout ? part.withLayout(Layout.EMPTY) : part);
        Json after = ModelFormat.write(sameLayout ? changed.withLayout(Layout.EMPTY) : changed);
        List<Address> addresses = addresses(part, before);
        Comments comments = gather(addresses);
        addresses.forEach(address -> filed.remove(address.owner()));
        file(comments.follow(before, after), addresses(changed, after));
    }

    /** For the whole model after the last change. */
    public Comments on(Model model) {
        return filed.isEmpty() ? Comments.NONE : gather(addresses(model, ModelFormat.write(model)));
    }

    private void file(Comments comments, List<Address> addresses) {
        for (Comment comment : comments.all()) {
            Address address = addresses.get(comment.item());
            filed.computeIfAbsent(address.owner(), owner -> new ArrayList<>())
                    .add(new Comment(address.offset(), comment.spot(), comment.text()));
        }
    }

    private Comments gather(List<Address> addresses) {
        List<Comment> all = new ArrayList<>();
        for (int item = 0; item < addresses.size(); item++) {
            if (addresses.get(item).offset() == 0) {
                for (Comment comment : filed.getOrDefault(addresses.get(item).owner(), List.of())) {
                    all.add(new Comment(item + comment.item(), comment.spot(), comment.text()));
                }
            }
        }
        return new Comments(List.copyOf(all));
    }

    /** One for each value, as {@link Comment#item} counts. */
    private static List<Address> addresses(Model model, Json json) {
        Map<String, List<?>> lists =
                Map.of("\"collections\": ", model.collections(), "\"patterns\": ", model.patterns());
        List<Address> addresses = new ArrayList<>(List.of(new Address(Model.class, 0)));
        for (Json.Item section : items(json)) {
            List<?> pieces = lists.getOrDefault(section.label(), List.of());
            add(addresses, section.label().intern(), pieces.isEmpty() ? count(section.value()) : 1);
            for (int at = 0; at < pieces.size(); at++) {
                add(
                        addresses,
                        pieces.get(at),
                        count(items(section.value()).get(at).value()));
            }
        }
        return addresses;
    }

    private static void add(List<Address> addresses, Object owner, int values) {
        IntStream.range(0, values).forEach(offset -> addresses.add(new Address(owner, offset)));
    }

    private static int count(Json json) {
        return 1 + items(json).stream().mapToInt(item -> count(item.value())).sum();
    }

    private static List<Json.Item> items(Json json) {
        return json instanceof Json.Group group ? group.items() : List.of();
    }
}
