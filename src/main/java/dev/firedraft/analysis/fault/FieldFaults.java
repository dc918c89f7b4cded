package dev.firedraft.analysis.fault;

import dev.firedraft.access.verdict.ValueFit;
import dev.firedraft.amount.Extent;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Datums;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Faults in a collection's fields, however deep. */
record FieldFaults(CollectionDef collection, Faults faults, boolean inside) {

    static void check(CollectionDef collection, Faults faults) {
        FieldFaults checker = new FieldFaults(collection, faults, false);
        checker.members(collection.fields(), FieldPath::of);
        collection.cases().forEach(variant -> checker.members(variant.fields(), FieldPath::of));
    }

    private void members(List<Field> fields, Function<String, FieldPath> pathOf) {
        faults.unique(
                fields,
                Field::name,
                field -> place(pathOf.apply(field.name())),
                field -> "Two fields are named " + name(pathOf.apply(field.name())));
        for (Field field : fields) {
            FieldPath path = pathOf.apply(field.name());
            String name = field.name();
            if (name.isEmpty() || (name.length() >= 4 && name.startsWith("__") && name.endsWith("__"))) {
                invalid(
                        path,
                        "has a name that Firestore refuses",
                        "A name is not empty, and does not both start and end with two underscores.");
            }
            field(field, path);
        }
    }

    private void field(Field field, FieldPath path) {
        Faults here = at(path);
        here.spread(field.size(), () -> "The size of " + name(path));
        here.spread(field.keySize(), () -> "The key size of " + name(path));
        here.spread(field.length(), () -> "The length of " + name(path));
        here.spread(field.perTarget(), () -> "The count per target of " + name(path));
        here.amount(field.distinct(), () -> "The number of distinct values of " + name(path));
        type(field, path);
        examples(field, path);
        if (!field.constraints().isEmpty()
                || !field.estimates().equals(Field.Estimates.NONE)
                || field.type() == FieldType.ONE_OF) {
            new ConstraintFaults(field, name(path), inside, here).check();
        }
        for (Constraint constraint : field.constraints()) {
            constraint
                    .<Runnable>match(
                            references -> () -> here.collection(references.target(), () -> name(path)),
                            allowed -> () -> {},
                            copy -> () -> copy(copy, path),
                            derived -> () -> derived(field, derived, path),
                            flag -> () -> {},
                            range -> () -> {},
                            matches -> () -> {},
                            format -> () -> {}, // The fields of a transition that clients make are reported with its
                            // grants.
                            lifecycle -> () -> Lists.flatMap(
                                            lifecycle.transitions(),
                                            move -> move.by().isEmpty() ? move.fields() : List.<FieldPath>of())
                                    .forEach(moved -> here.field(
                                            List.of(collection), moved, () -> "A transition of " + name(path))))
                    .run();
        }
        if (!field.fields().isEmpty()) {
            members(field.fields(), path::child);
        }
        Consumer<Field> nameless = inner -> new FieldFaults(collection, faults, true).field(inner, path);
        Optional.ofNullable(field.items()).ifPresent(nameless);
        Optional.ofNullable(field.values()).ifPresent(nameless);
        field.oneOf().forEach(nameless);
    }

    private void type(Field field, FieldPath path) {
        FieldType inner = field.element().type();
        boolean standard = faults.analysis().edition() == Edition.STANDARD;
        if (field.type() == FieldType.ARRAY && ((inner == FieldType.ARRAY && standard) || inner == FieldType.VECTOR)) {
            invalid(
                    path,
                    "has " + Words.of(inner) + "s directly in an array",
                    (inner == FieldType.ARRAY ? "The Standard edition" : "Firestore")
                            + " refuses that. Put each of them in a map.");
        }
        if (field.type() != FieldType.TIMESTAMP && (field.ttl() || field.serverTime())) {
            invalid(path, "is not a timestamp", "Only a timestamp can be a TTL field or take the server's time.");
        }
        if (field.type() == FieldType.VECTOR
                && faults.analysis().values().of(field.length(), Extent.ONE).max() > Limits.VECTOR_DIMENSIONS) {
            invalid(
                    path,
                    "has too many dimensions",
                    "A vector has at most " + Figures.number(Limits.VECTOR_DIMENSIONS) + ".");
        }
    }

    private void copy(CopyOf copy, FieldPath path) {
        Optional<CollectionDef> source = faults.analysis().links().sourceOf(collection, copy);
        if (source.isPresent()) {
            at(path).field(List.of(source.get()), copy.field(), () -> "The copy " + name(path));
        } else {
            at(path).add(
                            FindingType.DANGLING_REFERENCE,
                            name(path) + " is copied through " + copy.via() + ", which leads nowhere",
                            "A copy goes through a field, or a wildcard of the path, that references another collection. Until then its writes are not counted.");
        }
    }

    private void derived(Field field, Derived derived, FieldPath path) {
        if (!field.type().isNumber()) {
            invalid(path, "is a counter but not a number", "Make it an integer or a double.");
        }
        Long shards = derived.shards();
        if (shards != null && shards < 1) {
            invalid(path, "has no shards", "A sharded counter has one shard at least.");
        }
        Supplier<String> who = () -> "The counter " + name(path);
        Faults here = at(path);
        CollectionDef source =
                derived.sourcePath().flatMap(of -> here.collection(of, who)).orElse(null);
        if (source == null) {
            return;
        }
        if (!faults.analysis().links().reaches(collection, derived, source)) {
            here.add(
                    FindingType.DANGLING_REFERENCE,
                    who.get() + " cannot be reached from " + source.path(),
                    "Name, as its via, the field of " + source.path().collectionId() + " that references "
                            + collection.path().collectionId() + ". Until then its writes are not counted.");
        }
        FieldPath sum = derived.summed().orElse(null);
        if (sum != null
                && here.field(List.of(source), sum, who)
                        .filter(one -> !one.type().isNumber())
                        .isPresent()) {
            invalid(path, "sums " + sum + ", which is not a number", "Choose an integer or a double.");
        }
    }

    private void invalid(FieldPath path, String fault, String detail) {
        at(path).add(FindingType.INVALID_FIELD, name(path) + " " + fault, detail);
    }

    private Faults at(FieldPath path) {
        return faults.at(place(path));
    }

    private Place place(FieldPath path) {
        return Place.of(collection.path(), path);
    }

    private String name(FieldPath path) {
        return collection.path().collectionId() + "." + path;
    }

    private void examples(Field field, FieldPath path) {
        for (Value example : field.examples()) {
            boolean noPoint = field.type() == FieldType.GEOPOINT
                    && !(example instanceof Value.Null)
                    && Datums.point(example).isEmpty();
            if (noPoint || !new ValueFit(collection, faults.analysis().policy().implied()).fits(path, field, example)) {
                at(path).add(
                                FindingType.INVALID_FIELD,
                                name(path) + " has an example that it cannot hold",
                                example.describe()
                                        + " does not fit its type, enum, range, pattern or limits. Change or remove that example.");
                return;
            }
        }
    }
}
