package dev.firedraft.export.report;

import dev.firedraft.amount.Guesses;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.FieldWords;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A collection's fields at every depth, with all that somebody who writes its documents has to keep to. */
record FieldTable(Analysis analysis, CollectionDef collection) {
    private static final List<String> HEADINGS = List.of("Field", "Type", "Values and limits", "Size", "Description");

    /** Empty for a collection with no fields. */
    Optional<String> in(Markup markup) {
        List<PlacedField> fields = Lists.flatMap(PlacedField.allOf(collection), FieldTable::withInner);
        int columns = Lists.all(fields, placed -> placed.field().description().isEmpty()) ? 4 : 5;
        List<List<String>> rows = Lists.map(fields, placed -> cells(placed).subList(0, columns));
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(markup.table("<<<><".substring(0, columns), HEADINGS.subList(0, columns), rows));
    }

    /** The field, and those of its elements, values and types of which the model says more than their type. */
    private static List<PlacedField> withInner(PlacedField placed) {
        Field field = placed.field();
        List<PlacedField> inner = new ArrayList<>();
        Optional.ofNullable(field.items())
                .ifPresent(items -> inner.addAll(nameless(placed.path().child("each"), items)));
        Optional.ofNullable(field.values())
                .ifPresent(values -> inner.addAll(nameless(placed.path().child("each"), values)));
        field.oneOf().forEach(one -> inner.addAll(nameless(placed.path(), one)));
        return Lists.insert(inner, 0, placed);
    }

    private static List<PlacedField> nameless(FieldPath path, Field value) {
        List<PlacedField> all = Lists.concat(
                withInner(new PlacedField(path, value)),
                Lists.flatMap(value.fields(), member -> nameless(path.child(member.name()), member)));
        boolean saysMore = !value.name().isEmpty() || !limits(value).isEmpty();
        return saysMore ? all : all.subList(1, all.size());
    }

    private List<String> cells(PlacedField placed) {
        Field field = placed.field();
        return List.of(
                placed.path().toString(),
                type(field),
                String.join("; ", Lists.concat(variants(placed.path()), limits(field))),
                size(field),
                field.description());
    }

    private String size(Field field) {
        if (field.isSharded()) {
            return "in its shards";
        }
        Sizes.Measure measure = analysis.storage().sizes().value(collection, field);
        return (measure.assumed() ? Guesses.MARK : "") + measure.bytes().asBytes();
    }

    private static String type(Field field) {
        if (field.type() == FieldType.ARRAY) {
            return "array of " + type(field.element());
        }
        if (field.type() == FieldType.ONE_OF) {
            return Lists.join(field.oneOf(), FieldTable::type, " or ");
        }
        return field.values() == null ? Words.of(field.type()) : "map of " + type(field.values());
    }

    private List<String> variants(FieldPath path) {
        Variants variants = collection.variants();
        String name = path.segments().get(0);
        if (variants == null
                || path.segments().size() > 1
                || Field.find(collection.commonFields(), name).isPresent()) {
            return List.of();
        }
        List<Variants.Case> cases = Lists.filter(
                variants.cases(), each -> Field.find(each.fields(), name).isPresent());
        return List.of(
                "only where " + variants.by() + " is " + Lists.join(cases, each -> Json.quote(each.name()), " or "));
    }

    private static List<String> limits(Field field) {
        String unit = switch (field.type()) {
            case ARRAY -> "element";
            case VECTOR -> "dimension";
            default -> "key";
        };
        Stream<String> extents = Stream.of(
                enforced(field.size(), "byte"),
                enforced(field.length(), unit),
                expected(field.length(), unit),
                enforced(field.keySize(), "byte").replaceFirst("^(?=.)", "keys of "));
        return Stream.concat(field.constraints().stream().map(FieldTable::words), extents)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    private static String enforced(Spread spread, String unit) {
        Long min = spread.min();
        if (spread.limit().isEmpty()) {
            return min == null ? "" : "at least " + Figures.count(min.doubleValue(), unit);
        }
        long limit = spread.limit().getAsLong();
        String lead = min == null ? "at most " : min == limit ? "exactly " : Figures.number(min.doubleValue()) + " to ";
        return lead + Figures.count((double) limit, unit);
    }

    private static String expected(Spread length, String unit) {
        Amount typical = length.typical();
        String usual = typical == null
                ? ""
                : "typically " + typical.text() + " " + unit + (typical.text().equals("1") ? "" : "s");
        return length.worst() instanceof Spread.Unbounded ? (usual + " with no upper bound").strip() : usual;
    }

    private static String words(Constraint constraint) {
        return constraint.match(
                references -> "refers to " + references.target(),
                allowed -> "one of " + Lists.join(allowed.values(), Value::describe, ", "),
                copy -> FieldWords.of(copy) + " via " + copy.via(),
                derived -> FieldWords.of(derived)
                        + derived.source()
                                .match(
                                        free -> "",
                                        count -> ", of " + count.of(),
                                        sum -> ", of " + sum.field() + " in " + sum.of()),
                FieldWords::of,
                FieldWords::of,
                FieldWords::of,
                FieldWords::of,
                FieldWords::of);
    }
}
