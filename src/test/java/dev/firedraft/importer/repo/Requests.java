package dev.firedraft.importer.repo;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.Query;
import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Dice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Seeded requests to the collections of a model and to places round them, with the strings and numbers of the rules as values. */
final class Requests {
    private static final List<String> USERS = List.of("ann", "bob");
    private static final Pattern STRING = Pattern.compile("(?:[=,(\\[]|in) *['\"](\\w+)['\"]");
    private static final Pattern CLAIM = Pattern.compile("token(?:\\.get\\(['\"]|\\.)(\\w+)");

    record Request(Caller caller, String description, Function<Firestore, Future<?>> call) {}

    private final Dice dice;
    private final List<CollectionDef> collections;
    private final List<String> words;
    private final List<String> claims;

    Requests(long seed, Model model, String rules) {
        dice = new Dice(seed);
        collections = Lists.append(model.collections(), CollectionDef.at(PathTemplate.parse("stray/{id}")));
        words = Stream.concat(USERS.stream(), STRING.matcher(rules).results().map(found -> found.group(1)))
                .distinct()
                .toList();
        claims = CLAIM.matcher(rules)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList();
    }

    /** What a server writes first, so that look-ups find something. */
    List<Request> world() {
        return collections.stream()
                .flatMap(collection -> Stream.generate(() -> store(path(collection), document(collection.allFields())))
                        .limit(2))
                .toList();
    }

    /** A server prepares a document, and a client then tries each operation on it. */
    List<Request> round(int number) {
        CollectionDef collection = collections.get(number % collections.size());
        String path = path(collection) + (dice.oneIn(8) ? "/below/ann" : "");
        String parent = path.substring(0, path.lastIndexOf('/'));
        Caller caller = caller();
        Map<String, Object> stored = document(collection.allFields());
        Map<String, Object> other = document(collection.allFields());
        String filtered = dice.pick(List.copyOf(stored.keySet()));
        Object wanted = stored.get(filtered);
        com.google.cloud.firestore.FieldPath field = com.google.cloud.firestore.FieldPath.of(filtered);
        UnaryOperator<Query> filter = query -> wanted instanceof List<?> list
                ? query.whereArrayContains(field, list.get(0))
                : query.whereEqualTo(field, wanted);
        List<Request> requests = new ArrayList<>(List.of(
                new Request(
                        Caller.OWNER, "clear " + path, db -> db.document(path).delete()),
                new Request(
                        caller,
                        "create " + path + " " + other,
                        db -> db.document(path).set(other)),
                store(path, stored),
                new Request(
                        caller,
                        "get " + path + " " + stored,
                        db -> db.document(path).get()),
                new Request(
                        caller,
                        "list " + parent,
                        db -> db.collection(parent).limit(1).get()),
                new Request(
                        caller,
                        "list " + parent + " by " + filtered + " " + wanted,
                        db -> filter.apply(db.collection(parent)).limit(1).get()),
                new Request(
                        caller,
                        "group " + collection.path().collectionId(),
                        db -> db.collectionGroup(collection.path().collectionId())
                                .limit(1)
                                .get())));
        for (String key : List.of(dice.pick(List.copyOf(other.keySet())), "extra")) {
            Map<String, Object> changed = new TreeMap<>(stored);
            Object value = other.getOrDefault(key, "bob");
            changed.put(key, value.equals(stored.get(key)) ? "cat" : value);
            requests.add(new Request(
                    caller,
                    "update " + path + " " + stored + " to " + changed,
                    db -> db.document(path).set(changed)));
            requests.add(store(path, stored));
        }
        requests.add(
                new Request(caller, "delete " + path, db -> db.document(path).delete()));
        requests.add(store(path, stored));
        return requests;
    }

    private static Request store(String path, Map<String, Object> data) {
        return new Request(
                Caller.OWNER, "store " + path, db -> db.document(path).set(data));
    }

    private Caller caller() {
        if (dice.oneIn(6)) {
            return Caller.SIGNED_OUT;
        }
        Map<String, JsonNode> token = new HashMap<>();
        for (String claim : claims) {
            if (claim.equals("email")) {
                token.put(claim, TextNode.valueOf("ann"));
            } else if (dice.oneIn(3)) {
                token.put(
                        claim,
                        dice.oneIn(3)
                                ? BooleanNode.TRUE
                                : TextNode.valueOf(dice.oneIn(2) ? "admin" : dice.pick(words)));
            }
        }
        return new Caller.User(user(), token);
    }

    private String user() {
        return USERS.get(dice.oneIn(5) ? 1 : 0);
    }

    private String path(CollectionDef collection) {
        return collection.path().segments().stream()
                .map(segment -> PathTemplate.isWildcard(segment) ? user() : segment)
                .collect(joining("/"));
    }

    private Map<String, Object> document(List<Field> fields) {
        Map<String, Object> data = new TreeMap<>();
        fields.stream()
                .filter(field -> !dice.oneIn(12) && !field.isSharded())
                .forEach(field -> data.put(field.name(), value(field)));
        if (data.isEmpty() || dice.oneIn(8)) {
            data.put("extra", dice.below(9));
        }
        return data;
    }

    private Object value(Field field) {
        return switch (dice.oneIn(15) ? FieldType.BOOLEAN : field.type()) {
            case INTEGER, DOUBLE -> dice.below(5) - 1;
            case BOOLEAN -> dice.oneIn(2);
            case ARRAY -> List.of(user());
            case MAP ->
                field.fields().isEmpty()
                        ? Map.of(user(), dice.oneIn(2) ? dice.pick(words) : 1 + dice.below(3))
                        : document(field.fields());
            default -> dice.oneIn(4) ? dice.pick(words) : user();
        };
    }
}
