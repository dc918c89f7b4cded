package dev.firedraft.verify.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Somebody who uses the app.
 *
 * @param uid what {@code $uid} stands for, though only a client that is signed in can prove it
 */
public record Client(String uid, boolean signedIn, Map<String, Value> claims) {
    public static Client user(String uid) {
        return new Client(uid, true, Map.of());
    }

    public Caller caller() {
        return signedIn ? new Caller.User(uid, json(claims)) : Caller.SIGNED_OUT;
    }

    /** With {@code $uid} as a key replaced. */
    public FieldPath resolve(FieldPath field) {
        return new FieldPath(Lists.map(field.segments(), this::resolve));
    }

    /** The document that a grant of a collection names, seen from one document of that collection. */
    Optional<DocumentPath> resolve(PathTemplate other, CollectionDef collection, DocumentPath from) {
        PathTemplate named = new PathTemplate(Lists.map(other.segments(), this::resolve)).filled(name -> {
            int at = new FieldOrWildcard.Wildcard(name).positionIn(collection.path());
            return at < 0 ? "" : from.segments().get(at);
        });
        return named.namesDocuments() && named.wildcards().isEmpty() && Lists.all(named.segments(), DocumentPath::isId)
                ? Optional.of(new DocumentPath(named.segments()))
                : Optional.empty();
    }

    private String resolve(String segment) {
        return segment.equals(CallerKey.TEXT) ? uid : segment;
    }

    private static Map<String, JsonNode> json(Map<String, Value> entries) {
        return entries.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> json(entry.getValue())));
    }

    private static JsonNode json(Value value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return value.match(
                none -> nodes.nullNode(),
                bool -> nodes.booleanNode(bool.value()),
                number -> nodes.numberNode(number.value()),
                text -> nodes.textNode(text.value()),
                list -> nodes.arrayNode().addAll(Lists.map(list.values(), Client::json)),
                map -> nodes.objectNode().setAll(json(map.entries())),
                caller -> nodes.nullNode(),
                parameter -> nodes.nullNode(),
                result -> nodes.nullNode());
    }
}
