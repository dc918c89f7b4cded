package dev.firedraft.record;

import com.google.common.collect.ImmutableList;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.importer.Drift;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A recording set against a design, which may be empty.
 *
 * @param drift the design with what the recording adds; it loses nothing
 * @param uncovered the requests for which the design has no step
 * @param neverRan the design's patterns of which some request never came
 * @param disagreements a sentence for each field that the documents have otherwise than the design
 */
public record RecordedDrift(
        Drift drift, List<SeenRequest> uncovered, List<String> neverRan, List<String> disagreements) {
    public static RecordedDrift of(Model design, Imported found, List<SeenRequest> requests) {
        Schema before = Analysis.of(design, "").schema();
        Model asFound = Drift.ofDatabase(design, withoutImplied(found, before)).merged();
        List<String> disagreements = new ArrayList<>();
        Catalog measured = new Catalog(found.model());
        Model extended = asFound.withCollections(Lists.map(
                asFound.collections(),
                one -> design.collection(one.path())
                        .map(own -> own.validate()
                                ? one.withFields(
                                        withStatedKept(one.collectionId(), own.fields(), one.fields(), disagreements))
                                : withSizes(one, measured))
                        .orElse(one)));
        Schema schema = Analysis.of(extended, "").schema();
        Coverage coverage = new Coverage(schema, design.patterns());
        List<AccessPattern> patterns = new ArrayList<>(design.patterns());
        Set<AccessPattern> added = new HashSet<>();
        for (AccessPattern seen : found.model().patterns()) {
            // No step can query shards or claims, and so none can loop over them.
            List<String> unsayable = Lists.map(
                    Lists.filter(
                            Lists.ofType(seen.allSteps(), Step.Query.class),
                            query -> !query.id().isEmpty() && Coverage.isImplied(schema, query.path())),
                    Step::id);
            AccessPattern own = only(
                    seen,
                    step -> !coverage.covers(seen.actor().isServer(), step)
                            && !unsayable.contains(step.common().forEach()),
                    schema);
            if (!own.steps().isEmpty() && added.add(own.withDescription(""))) {
                String name = own.name().isEmpty() ? SeenPatterns.nameOf(own) : own.name();
                patterns.add(own.withName(Names.unique(
                        name,
                        " ",
                        taken -> Lists.any(patterns, other -> other.name().equals(taken)))));
            }
        }
        Model merged = extended.withPatterns(List.copyOf(patterns));
        return new RecordedDrift(
                new Drift(
                        design.collections().isEmpty()
                                ? merged.withAssumptions(merged.assumptions().withAllPatterns(false))
                                : merged,
                        List.of()),
                Lists.filter(requests, request -> !coverage.covers(request.byServer(), request.step())),
                Lists.map(
                        Lists.filter(design.patterns(), pattern -> !coverage.ran(pattern, requests)),
                        AccessPattern::name),
                disagreements);
    }

    /** Rules say nothing of typical sizes, so a collection that is known only from them takes those that were measured. */
    private static CollectionDef withSizes(CollectionDef collection, Catalog measured) {
        return Parts.fields(
                collection,
                (path, field) -> measured.document(collection.path())
                        .flatMap(seen -> seen.field(path))
                        .filter(seen -> seen.type() == field.type()
                                && field.size().typical() == null
                                && !field.name().isEmpty())
                        .map(seen -> field.withSize(
                                field.size().withTypical(seen.size().typical())))
                        .orElse(field));
    }

    /** The rules enforce these fields, and a test's documents are no reason to loosen them. */
    private static List<Field> withStatedKept(
            String place, List<Field> stated, List<Field> merged, List<String> disagreements) {
        return Lists.map(
                merged,
                field -> Field.find(stated, field.name())
                        .map(own -> {
                            String name = place + "." + own.name();
                            if (kindOf(own).equals(kindOf(field))) {
                                return field.withFields(
                                        withStatedKept(name, own.fields(), field.fields(), disagreements));
                            }
                            disagreements.add(name + " is " + kindOf(own) + " in the model, and " + kindOf(field)
                                    + " in the documents. The model's is kept.");
                            return own;
                        })
                        .orElse(field));
    }

    private static String kindOf(Field field) {
        return (field.optional() ? "optional " : "") + Words.of(field.type()) + (field.nullable() ? " or null" : "");
    }

    /** Shards, claims and markers are no collections of the design's own. */
    private static Imported withoutImplied(Imported found, Schema design) {
        return found.withModel(found.model()
                .withCollections(
                        Lists.filter(found.model().collections(), one -> !Coverage.isImplied(design, one.path()))));
    }

    /** With the wanted requests, and the queries that they loop over. */
    private static AccessPattern only(AccessPattern pattern, Predicate<Step.Request> wanted, Schema schema) {
        Set<String> needed = new HashSet<>();
        for (Step.Request step : ImmutableList.copyOf(Lists.ofType(pattern.allSteps(), Step.Request.class))
                .reverse()) {
            if ((wanted.test(step) || needed.contains(step.id()))
                    && !step.common().forEach().isEmpty()) {
                needed.add(step.common().forEach());
            }
        }
        AccessPattern kept = pattern.withSteps(
                only(pattern.steps(), step -> wanted.test(step) || needed.contains(step.id()), schema));
        Set<Value> used = Lists.ofType(kept.allSteps(), Step.Query.class).stream()
                .flatMap(query -> Clause.comparisons(query.where()))
                .map(Clause.Compare::value)
                .collect(Collectors.toSet());
        return kept.withParams(Lists.filter(kept.params(), list -> used.contains(new Value.Parameter(list.name()))));
    }

    private static List<Step> only(List<Step> steps, Predicate<Step.Request> wanted, Schema schema) {
        return Lists.flatMap(steps, step -> {
            if (step instanceof Step.Atomic atomic) {
                List<Step> inner = only(atomic.steps(), wanted, schema);
                return inner.isEmpty() || (inner.size() == 1 && atomic.kind() == Step.AtomicKind.BATCH)
                        ? inner
                        : List.of(atomic.withSteps(inner));
            }
            return step instanceof Step.Request request && wanted.test(request)
                    ? List.of(Coverage.onCounter(schema, request))
                    : List.<Step>of();
        });
    }

    /** What differs, as sentences. */
    public List<String> notes() {
        return Lists.concat(
                Lists.concat(
                        Lists.map(
                                uncovered,
                                request -> "No pattern covers " + request.line()
                                        + (request.byServer() ? ", sent by a server" : "") + "."),
                        disagreements),
                neverRan.isEmpty()
                        ? List.of()
                        : List.of("These patterns did not run in full, and are kept: " + String.join(", ", neverRan)
                                + "."));
    }
}
