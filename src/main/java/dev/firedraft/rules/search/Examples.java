package dev.firedraft.rules.search;

import com.google.protobuf.ByteString;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Stored;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The made-up names and values of the requests that are searched for. */
public final class Examples {
    public static final String UID = "alice";

    private static final Instant SOME_TIME = Instant.parse("2025-01-01T00:00:00Z");

    private Examples() {}

    /** By a caller who is signed out, for a document with made-up ids. The one that an update, a get or a delete names is stored and empty. */
    public static Attempt at(PathTemplate documents, Operation operation, Stored stored) {
        DocumentPath path = new DocumentPath(IntStream.range(
                        0, documents.segments().size())
                .mapToObj(at -> documents.isWildcardAt(at)
                                || PathTemplate.isWildcard(documents.segments().get(at))
                        ? "x" + (at / 2 + 1)
                        : documents.segments().get(at))
                .toList());
        return Attempt.of(operation, path, stored)
                .withData(
                        operation == Operation.CREATE || operation == Operation.LIST
                                ? Dataset.EMPTY
                                : Dataset.EMPTY.with(Document.empty(path)));
    }

    public static Attempt signedIn(Attempt attempt) {
        return attempt.uid() == null ? attempt.withUid(UID) : attempt;
    }

    /** One of each type, for a field of which nothing else is known. */
    static List<Datum> ofEachType(String name) {
        return Lists.found(List.of("string", "int", "bool", "list", "map", "timestamp"), type -> ofType(type, name));
    }

    /** Empty for a type that cannot be stored. */
    public static Optional<Datum> ofType(String type, String name) {
        return Optional.ofNullable(
                switch (type) {
                    case "string" ->
                        new Datum.Text(
                                name.equals("email") ? UID + "@example.com" : name.replaceAll("\\W|Id$", "") + "1");
                    case "int", "number" -> Datum.Whole.ONE;
                    case "float" -> new Datum.Real(1.5);
                    case "bool" -> new Datum.Bool(false);
                    case "list" -> new Datum.ListOf(List.of());
                    case "map" -> Datum.MapOf.EMPTY;
                    case "timestamp" -> new Datum.Time(SOME_TIME);
                    case "latlng" -> new Datum.Point(0, 0);
                    case "bytes" -> new Datum.Bytes(ByteString.copyFromUtf8("a"));
                    case "path" -> new Datum.Pointer(DocumentPath.in(List.of("things"), "x1"));
                    default -> null;
                });
    }

    /** Values that differ from it, the nearest first. */
    public static List<Datum> otherThan(Datum value, String name) {
        Datum near = value.match(
                none -> value,
                bool -> new Datum.Bool(!bool.value()),
                whole -> whole.nudged(1),
                real -> real.nudged(1),
                time -> time.nudged(1),
                text -> new Datum.Text(text.value().equals("other") ? "another" : "other"),
                bytes -> value,
                pointer -> value,
                point -> value,
                list -> new Datum.ListOf(list.values().isEmpty() ? List.of(new Datum.Text("other")) : List.of()),
                vector -> value,
                map -> value);
        return near.equals(value)
                ? Lists.filter(ofEachType(name), other -> !other.equals(value))
                : value instanceof Datum.Text ? List.of(near, new Datum.Text("a third")) : List.of(near);
    }

    public static boolean namesCaller(DocumentPath path) {
        return Lists.any(path.segments(), id -> id.contains(UID));
    }

    /** Whether the caller's uid or address is in it, as a value or as a key. */
    public static boolean namesCaller(Datum value) {
        return DatumJson.of(value).toString().contains(UID);
    }
}
