package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Datums;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where the trigger of a fan-out gets the fields of an entry that its source does not simply have. */
public record FeedFields(DerivedWrite.Feeding feeding, Links links) {
    /** The top-level copies, whichever document they are taken from. */
    public List<Link.Copy> copies() {
        CollectionDef feed = feeding.holder();
        return Lists.found(
                feed.allFields(),
                field -> field.constraint(CopyOf.class)
                        .flatMap(copy -> links.sourceOf(feed, copy)
                                .map(source -> new Link.Copy(feed, FieldPath.of(field.name()), copy, source))));
    }

    /** The copies for which it reads another document than the source, with those of one document together. */
    public List<List<Link.Copy>> lookups() {
        List<Link.Copy> others = Lists.filter(copies(), copy -> !isOfSource(copy));
        return Lists.distinct(Lists.map(
                others,
                copy -> Lists.filter(
                        others,
                        other -> other.copyOf().via().equals(copy.copyOf().via())
                                && other.source().path().equals(copy.source().path()))));
    }

    /** Whether it is taken from the document that is fanned out, and not from one which that points at. */
    public boolean isOfSource(Link.Copy copy) {
        return copy.source().path().equals(feeding.source().path())
                && copy.copyOf()
                        .via()
                        .match(
                                field -> !feeding.source().has(field),
                                wildcard -> wildcard.equals(
                                        FieldOrWildcard.idOf(feeding.holder().path())));
    }

    /** Whether the source says which document it is taken from, so that all recipients share that one. */
    public boolean isShared(Link.Copy copy) {
        FieldOrWildcard via = copy.copyOf().via();
        return via.existsIn(feeding.source()) || new FieldOrWildcard.Wildcard(via.name()).existsIn(feeding.source());
    }

    /** The entry's own fields that need a first value and have a natural one. They must not be set again in an entry that is there. */
    public Map<String, Datum> initial() {
        Map<String, Datum> initial = new LinkedHashMap<>();
        for (Field field : feeding.holder().commonFields()) {
            boolean own = field.derived() != null
                    || (field.copyOf() == null && !feeding.source().hasField(field.name()));
            if (own && !field.optional() && !field.isSharded()) {
                start(field).ifPresent(value -> initial.putIfAbsent(field.name(), value));
            }
        }
        return initial;
    }

    private static Optional<Datum> start(Field field) {
        if (field.derived() != null) {
            return Optional.of(Datum.Whole.ZERO);
        }
        if (field.serverTime()) {
            return Optional.of(Datum.Special.SERVER_TIME);
        }
        List<Value> states =
                field.constraint(Lifecycle.class).map(Lifecycle::start).orElse(field.allowed());
        if (states.size() == 1) {
            return Datums.of(states.get(0), unknown -> Optional.empty());
        }
        return field.nullable()
                ? Optional.of(Datum.Special.NULL)
                : Optional.<Datum>of(new Datum.Bool(false)).filter(any -> field.type() == FieldType.BOOLEAN);
    }
}
