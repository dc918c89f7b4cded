package dev.firedraft.model;

import static java.util.stream.Collectors.joining;

import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.stream.Stream;

/** A field's type and settings in a few words. */
public final class FieldWords {
    private FieldWords() {}

    public static String of(Field field) {
        Stream<String> shape = Stream.of(
                field.type() == FieldType.ARRAY
                        ? Words.of(field.element().type()) + "[]"
                        : field.type() == FieldType.ONE_OF
                                ? Lists.join(field.oneOf(), one -> Words.of(one.type()), " or ")
                                : Words.of(field.type()),
                field.target().map(target -> "→ " + target.collectionId()).orElse(""),
                field.size().equals(Spread.NONE) ? "" : "size " + spread(field.size()),
                field.length().equals(Spread.NONE) ? "" : "length " + spread(field.length()));
        return Stream.concat(shape, field.constraints().stream().map(FieldWords::of))
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    public static String of(Constraint constraint) {
        return constraint.match(
                references -> "",
                allowed -> "one of " + allowed.values().size(),
                copy -> (copy.sync() == CopyOf.Sync.TRIGGER ? "synced copy of " : "snapshot of ")
                        + copy.field()
                        + (copy.checked() ? "" : " (unchecked)"),
                derived -> "counter by " + Words.of(derived.by())
                        + (derived.shards() == null ? "" : " in " + derived.shards() + " shards"),
                flag -> switch (flag) {
                    case OPTIONAL, NULLABLE, IMMUTABLE, CHANGEABLE, UNIQUE -> Words.of(flag);
                    case SERVER_ONLY -> "server only";
                    case SERVER_TIME -> "server time";
                    case UNINDEXED -> "not indexed";
                    case TTL -> "TTL";
                },
                range -> (range.minimum() == null ? "at most " : range.maximum() == null ? "at least " : "")
                        + Lists.join(range.ends(), end -> end.notation().orElse(end.describe()), " to "),
                matches -> "matches " + matches.pattern(),
                Words::of,
                lifecycle -> (lifecycle.start().isEmpty()
                                ? "starts anywhere"
                                : "starts as " + Lists.join(lifecycle.start(), Value::describe, " or "))
                        + (lifecycle.transitions().isEmpty()
                                ? ""
                                : " with "
                                        + Figures.count(lifecycle.transitions().size(), "transition")));
    }

    private static String spread(Spread spread) {
        return (spread.typical() == null ? "assumed" : spread.typical().text())
                + (spread.worst() == null
                        ? ""
                        : spread.worst()
                                .match(
                                        estimate -> " to " + estimate.max().text(),
                                        unbounded -> " to unbounded",
                                        limit -> " up to " + limit.value()))
                + (spread.min() == null ? "" : " and at least " + spread.min())
                + (spread.growthPerDay() == null
                        ? ""
                        : " +" + spread.growthPerDay().text() + " a day");
    }
}
