package dev.firedraft.checks;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the patterns of a dyed model read, wrote or did, and no longer do after a refactoring. */
final class LostData {
    private final Analysis before;
    private final Analysis after;

    LostData(Analysis before, Analysis after) {
        this.before = before;
        this.after = after;
    }

    List<String> find() {
        List<String> lost = new ArrayList<>();
        for (AccessPattern pattern : before.model().patterns()) {
            List<Step> now = after.model()
                    .pattern(pattern.name())
                    .map(AccessPattern::allSteps)
                    .orElse(List.of());
            Set<String> read = reached(now, step -> !(step instanceof Step.Write));
            Set<String> written = reached(now, Step.Write.class::isInstance);
            for (Step step : pattern.allSteps()) {
                if (!clearsWhatIsEmbedded(pattern, step) && !findsWhomAFeedIsFrom(pattern, step, now)) {
                    missing(step, step instanceof Step.Write ? written : read)
                            .forEach(mark -> lost.add(pattern.name() + " no longer "
                                    + (step instanceof Step.Write ? "writes " : "reads ") + mark));
                }
                if (step instanceof Step.Effect effect
                        && now.stream()
                                .noneMatch(other -> other instanceof Step.Effect kept
                                        && kept.what().equals(effect.what()))) {
                    lost.add(pattern.name() + " no longer does: " + effect.what());
                }
            }
            if (pattern.allSteps().stream().anyMatch(LostData::listens)
                    && now.stream().noneMatch(LostData::listens)) {
                lost.add(pattern.name() + " no longer listens");
            }
        }
        return lost;
    }

    private Set<String> reached(List<Step> steps, Predicate<Step> kind) {
        Set<String> marks = new HashSet<>();
        for (Step step : steps.stream().filter(kind).toList()) {
            for (CollectionDef collection : after.catalog().touchedBy(step)) {
                marks.add(Dye.of(collection));
                sourceOf(after, collection).ifPresent(marks::add);
                for (Datum datum : named(after, collection, step)) {
                    marks.addAll(datum.shown());
                    // A copy tells of the document that it was taken from, too.
                    datum.origins().forEach(origin -> marks.add(origin.replaceFirst(" › .*", "⟧")));
                }
            }
        }
        return marks;
    }

    private List<String> missing(Step step, Set<String> reached) {
        List<String> missing = new ArrayList<>();
        for (CollectionDef collection : before.catalog().touchedBy(step)) {
            // A write that names no fields does not say which it fills, and a copy or a counter fills itself.
            List<Datum> needed = named(before, collection, step).stream()
                    .filter(datum -> !(step instanceof Step.Write write)
                            || (!write.namedFields().isEmpty()
                                    && datum.origins().isEmpty()))
                    .filter(datum -> isInVariantOf(step, datum))
                    .toList();
            if (needed.isEmpty()
                    && !reached.contains(Dye.of(collection))
                    && sourceOf(before, collection).filter(reached::contains).isEmpty()
                    && !(step instanceof Step.Write write
                            && !write.namedFields().isEmpty())) {
                missing.add(Dye.of(collection));
            }
            needed.stream()
                    .filter(datum -> !reached.contains(datum.mark()))
                    .filter(datum -> datum.origins().isEmpty() || !reached.containsAll(datum.origins()))
                    .forEach(datum -> missing.add(datum.mark()));
        }
        return missing;
    }

    private static List<Datum> named(Analysis analysis, CollectionDef collection, Step step) {
        List<FieldPath> named = List.of();
        if (step instanceof Step.Write write) {
            named = write.namedFields();
        } else if (step instanceof Step.Get get) {
            named = get.expectMissing() ? List.of(FieldPath.DOCUMENT_NAME) : get.uses();
        } else if (step instanceof Step.Query query) {
            named = query.aggregate().isEmpty()
                    ? query.uses()
                    : Lists.map(
                            query.aggregate(), figure -> requireNonNullElse(figure.field(), FieldPath.DOCUMENT_NAME));
        }
        List<FieldPath> fields = named;
        return Datum.allOf(analysis, collection).stream()
                .filter(datum -> fields.isEmpty() || fields.stream().anyMatch(datum::isNamedBy))
                .toList();
    }

    /** A step that picks one variant never got the fields of the others. */
    private static boolean isInVariantOf(Step step, Datum datum) {
        Variants variants = datum.holder().variants();
        if (variants == null) {
            return true;
        }
        List<Value> picked = Parts.valuesOf(step);
        List<Variants.Case> cases = variants.cases().stream()
                .filter(shape -> picked.contains(new Value.Text(shape.name())))
                .toList();
        Field top = datum.nesting().get(0);
        return cases.isEmpty()
                || datum.holder().fields().contains(top)
                || cases.stream().anyMatch(shape -> shape.fields().contains(top));
    }

    /** Finding and deleting documents one by one is not needed once they lie inside their parent. */
    private boolean clearsWhatIsEmbedded(AccessPattern pattern, Step step) {
        boolean embedded = before.catalog().touchedBy(step).stream()
                .anyMatch(old -> after.catalog().collections().stream()
                        .flatMap(collection -> collection.allFields().stream())
                        .anyMatch(field -> Dye.of(field).equals(Dye.of(old))));
        return embedded
                && pattern.allSteps().stream()
                        .anyMatch(other -> other instanceof Step.Write write
                                && write.kind() == Step.WriteKind.DELETE
                                && !write.common().forEach().isEmpty()
                                && (write.equals(step)
                                        || write.common()
                                                .forEach()
                                                .equals(step.common().id())));
    }

    /** The list of authors that a query filtered by is not needed once a trigger reads it to fill the pattern's feed. */
    private boolean findsWhomAFeedIsFrom(AccessPattern pattern, Step step, List<Step> now) {
        Set<String> audiences = now.stream()
                .flatMap(kept -> after.catalog().touchedBy(kept).stream())
                .flatMap(feed -> Stream.ofNullable(feed.fanOut()))
                .flatMap(fanOut -> after.catalog().queriedBy(fanOut.audience()).stream())
                .map(Dye::of)
                .collect(toSet());
        return before.catalog().touchedBy(step).stream().map(Dye::of).anyMatch(audiences::contains)
                && pattern.allSteps().stream()
                        .flatMap(other -> Parts.valuesOf(other).stream())
                        .anyMatch(value -> value instanceof Value.StepResult result
                                && result.stepId().equals(step.common().id()));
    }

    private static Optional<String> sourceOf(Analysis analysis, CollectionDef feed) {
        return Optional.ofNullable(feed.fanOut())
                .flatMap(fanOut -> analysis.catalog().document(fanOut.from()))
                .map(Dye::of);
    }

    private static boolean listens(Step step) {
        return (step instanceof Step.Get get && get.listen() != null)
                || (step instanceof Step.Query query && query.listen() != null);
    }
}
