package dev.firedraft.analysis.fault;

import dev.firedraft.amount.FormulaException;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Collects the faults of one place, and holds the checks that every part of a model needs. */
record Faults(Analysis analysis, List<Finding> found, Place place) {
    /** Adds to the same list. */
    Faults at(Place other) {
        return new Faults(analysis, found, other);
    }

    void add(FindingType type, String title, String detail) {
        found.add(type.at(place, title, detail));
    }

    <T> void unique(List<T> items, Function<T, String> key, Function<T, Place> where, Function<T, String> title) {
        Set<String> seen = new HashSet<>();
        for (T item : items) {
            if (!seen.add(key.apply(item))) {
                at(where.apply(item))
                        .add(FindingType.DUPLICATE_NAME, title.apply(item), "Rename or remove one of them.");
            }
        }
    }

    /** {@code what} names it at the start of a sentence: "The count of posts". */
    void amount(@Nullable Amount amount, Supplier<String> what) {
        try {
            if (amount != null) {
                analysis.values().evaluate(amount);
            }
        } catch (FormulaException fault) {
            formula(amount, what.get(), fault.reason());
        }
    }

    void formula(@Nullable Amount amount, String what, String reason) {
        String text = amount == null ? "" : StringUtils.abbreviate(amount.text(), "…", 80);
        add(
                FindingType.BAD_FORMULA,
                what + " cannot be worked out",
                "In \"" + text + "\", " + reason
                        + ". Until that is mended, the figures that rest on it use a default.");
    }

    void chunkSize(@Nullable Long size, String who) {
        if (size != null && size < 1) {
            add(
                    FindingType.INVALID_STEP,
                    who + " has chunks that hold nothing",
                    "A chunkSize is 1 or more. Until that is mended, it counts as 1.");
        }
    }

    void spread(Spread spread, Supplier<String> what) {
        if (spread.equals(Spread.NONE)) {
            return;
        }
        amount(spread.typical(), what);
        amount(spread.growthPerDay(), what);
        if (spread.worst() instanceof Spread.Estimate estimate) {
            amount(estimate.max(), what);
        }
        spread.limit().ifPresent(limit -> amount(Amount.of(limit), what));

        double typical = analysis.values().of(spread.typical()).orElse(0);
        double worst = analysis.values().worstOf(spread).orElse(typical);
        if (typical > worst) {
            add(
                    FindingType.TYPICAL_ABOVE_MAX,
                    what.get() + " is typically above its worst case",
                    "The typical value is " + Figures.number(typical) + " and the "
                            + (spread.limit().isPresent() ? "limit " : "maximum ") + Figures.number(worst)
                            + ". The estimates take the typical value for both.");
        }
    }

    /** The collection at a path, or a fault that says who named it. */
    Optional<CollectionDef> collection(PathTemplate path, Supplier<String> who) {
        Optional<CollectionDef> collection = analysis.catalog().document(path);
        if (collection.isEmpty()) {
            unknownPath(path, who.get());
        }
        return collection;
    }

    void unknownPath(PathTemplate path, String who) {
        List<CollectionDef> sameId = analysis.catalog().group(path.collectionId());
        add(
                FindingType.DANGLING_REFERENCE,
                who + " names " + path + ", which is not in the model",
                sameId.isEmpty()
                        ? "Add that collection, or choose another."
                        : "The model has " + sameId.get(0).path() + ".");
    }

    /** The field at a path in any of these collections. Where fields are only partly known, any may exist. */
    Optional<Field> field(List<CollectionDef> collections, FieldPath path, Supplier<String> who) {
        Optional<Field> field = Lists.firstFound(collections, collection -> collection.field(path));
        if (field.isEmpty()
                && !collections.isEmpty()
                && !path.isDocumentName()
                && Lists.all(collections, collection -> collection.validate() && !isInsideOpaque(collection, path))) {
            add(
                    FindingType.DANGLING_REFERENCE,
                    who.get() + " names " + path + ", which is not a field of "
                            + collections.get(0).path().collectionId(),
                    "Add that field, or choose another.");
        }
        return field;
    }

    /** A map whose members are not listed may hold anything, and a path into an array is the advisor's to explain. */
    private static boolean isInsideOpaque(CollectionDef collection, FieldPath path) {
        return Stream.iterate(path.parent(), Optional::isPresent, outer -> outer.flatMap(FieldPath::parent))
                .flatMap(outer -> outer.flatMap(collection::field).stream())
                .anyMatch(outer -> outer.type() == FieldType.ARRAY
                        || Lists.any(
                                outer.oneOf(),
                                one -> one.type() == FieldType.MAP
                                        && one.fields().isEmpty())
                        || (outer.type() == FieldType.MAP && outer.fields().isEmpty() && outer.values() == null));
    }
}
