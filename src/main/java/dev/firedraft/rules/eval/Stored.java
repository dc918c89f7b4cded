package dev.firedraft.rules.eval;

import com.google.common.collect.Maps;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Converts between what Firestore stores and what rules see, in one database at one time. */
public record Stored(String database, Instant now) {
    public RuleValue value(Datum datum) {
        return datum.match(
                special -> special == Datum.Special.NULL ? RuleValue.Null.VALUE : new RuleValue.Time(now),
                bool -> RuleValue.of(bool.value()),
                whole -> new RuleValue.Int(whole.value()),
                real -> new RuleValue.Real(real.value()),
                time -> new RuleValue.Time(time.value()),
                text -> new RuleValue.Text(text.value()),
                bytes -> new RuleValue.Bytes(bytes.value()),
                pointer -> path(pointer.path()),
                point -> new RuleValue.Point(point.latitude(), point.longitude()),
                list -> new RuleValue.ListOf(Lists.map(list.values(), this::value)),
                vector -> RuleValue.Unknown.named("", "vector"),
                map -> new RuleValue.MapOf(Maps.transformValues(map.entries(), this::value)));
    }

    /** As {@code resource} and {@code get()} give it. */
    public RuleValue resource(Document document) {
        return new RuleValue.MapOf(Map.of(
                "data",
                value(document.data()),
                "id",
                new RuleValue.Text(document.path().id()),
                "__name__",
                path(document.path())));
    }

    public RuleValue.PathOf path(DocumentPath path) {
        return new RuleValue.PathOf(Lists.concat(root(), path.segments()));
    }

    public List<String> root() {
        return List.of("databases", database, "documents");
    }

    /** The document that a path names in this database. */
    public Optional<DocumentPath> document(List<String> segments) {
        int size = segments.size();
        return size > 3
                        && size % 2 == 1
                        && segments.subList(0, 3).equals(root())
                        && Lists.all(segments, DocumentPath::isId)
                ? Optional.of(new DocumentPath(segments.subList(3, size)))
                : Optional.empty();
    }

    /** Empty for what cannot be stored. The time of the request becomes the server's time. */
    public Optional<Datum> datum(RuleValue value) {
        if (value instanceof RuleValue.ListOf list) {
            List<Datum> elements = Lists.found(list.values(), this::datum);
            return Optional.<Datum>of(new Datum.ListOf(elements))
                    .filter(any -> elements.size() == list.values().size()
                            && Lists.none(elements, Datum.ListOf.class::isInstance));
        }
        if (value instanceof RuleValue.MapOf map) {
            Map<String, Datum> entries = new HashMap<>();
            map.entries().forEach((key, member) -> datum(member).ifPresent(found -> entries.put(key, found)));
            return Optional.<Datum>of(new Datum.MapOf(entries))
                    .filter(any -> entries.size() == map.entries().size());
        }
        return value instanceof RuleValue.PathOf path
                ? document(path.segments()).map(Datum.Pointer::new)
                : Optional.ofNullable(scalar(value));
    }

    private @Nullable Datum scalar(RuleValue value) {
        if (value instanceof RuleValue.Time time) {
            return time.value().equals(now) ? Datum.Special.SERVER_TIME : new Datum.Time(time.value());
        }
        if (value instanceof RuleValue.Text text) {
            return new Datum.Text(text.value());
        }
        if (value instanceof RuleValue.Bytes bytes) {
            return new Datum.Bytes(bytes.value());
        }
        if (value instanceof RuleValue.Point point) {
            return new Datum.Point(point.latitude(), point.longitude());
        }
        if (value.isNumber()) {
            return value instanceof RuleValue.Int whole
                    ? new Datum.Whole(whole.value())
                    : new Datum.Real(value.number());
        }
        return value instanceof RuleValue.Bool bool
                ? new Datum.Bool(bool.value())
                : value instanceof RuleValue.Null ? Datum.Special.NULL : null;
    }
}
