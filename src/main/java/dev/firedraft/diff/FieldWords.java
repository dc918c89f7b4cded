package dev.firedraft.diff;

import static java.util.stream.Collectors.joining;

import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Words;
import java.util.stream.Stream;

/** A field's type and settings in a few words. */
public final class FieldWords {
    private FieldWords() {}

    public static String of(Field field) {
        CopyOf copy = field.copyOf();
        Derived derived = field.derived();
        return Stream.of(
                        field.type() == FieldType.ARRAY
                                ? Words.of(field.element().type()) + "[]"
                                : Words.of(field.type()),
                        field.target()
                                .map(target -> "→ " + target.collectionId())
                                .orElse(""),
                        field.size().equals(Spread.NONE) ? "" : "size " + spread(field.size()),
                        field.length().equals(Spread.NONE) ? "" : "length " + spread(field.length()),
                        field.allowed().isEmpty()
                                ? ""
                                : "one of " + field.allowed().size(),
                        copy == null
                                ? ""
                                : (copy.sync() == CopyOf.Sync.TRIGGER ? "synced copy of " : "snapshot of ")
                                        + copy.field(),
                        derived == null
                                ? ""
                                : "counter by " + Words.of(derived.by())
                                        + (derived.shards() == null ? "" : " in " + derived.shards() + " shards"),
                        field.optional() ? "optional" : "",
                        field.nullable() ? "nullable" : "",
                        field.immutable() ? "immutable" : "",
                        field.serverOnly() ? "server only" : "",
                        field.serverTime() ? "server time" : "",
                        field.indexed() ? "" : "not indexed",
                        field.ttl() ? "TTL" : "")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    static String spread(Spread spread) {
        String worst = spread.worst() instanceof Spread.Estimate estimate
                ? " to " + estimate.max().text()
                : "";
        return (spread.typical() == null ? "assumed" : spread.typical().text())
                + (spread.worst() instanceof Spread.Unbounded ? " to unbounded" : worst)
                + (spread.limit().isPresent() ? " up to " + spread.limit().getAsLong() : "")
                + (spread.growthPerDay() == null
                        ? ""
                        : " +" + spread.growthPerDay().text() + " a day");
    }
}
