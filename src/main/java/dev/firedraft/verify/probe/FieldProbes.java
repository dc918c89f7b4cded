package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Operands;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A client who holds a grant writes what the fields forbid. */
record FieldProbes(Fixtures fixtures) {
    private static final int LONGEST_TEXT = 20_000;

    Stream<Probe> all() {
        Stream<Probe> edges = under(Operation.CREATE).flatMap(FieldProbes::edges);
        Stream<Probe> faulty = Stream.of(
                        under(Operation.CREATE).flatMap(FieldProbes::creates),
                        under(Operation.UPDATE).flatMap(this::wrongValues),
                        under(Operation.UPDATE).flatMap(FieldProbes::changes))
                .flatMap(probes -> probes);
        return Stream.concat(edges.filter(probe -> !probe.isForbidden()), faulty.filter(Probe::isForbidden));
    }

    /** For each variant, under the first grant to create or under every grant to update. */
    private Stream<Fixture> under(Operation operation) {
        return fixtures.ways(operation).stream()
                .limit(operation == Operation.CREATE ? 1 : Long.MAX_VALUE)
                .flatMap(grant -> variants(operation, grant));
    }

    private Stream<Fixture> variants(Operation operation, Way grant) {
        List<Variants.Case> cases = fixtures.collection().cases();
        return cases.isEmpty()
                ? Stream.of(fixtures.of(operation, grant))
                : cases.stream().map(variant -> fixtures.of(operation, grant, null, variant));
    }

    private static Stream<Probe> creates(Fixture fixture) {
        Document sent = fixture.sent();
        List<Probe> probes = new ArrayList<>();
        for (InvalidDocuments.Invalid way : new InvalidDocuments(fixture.author(), sent).all()) {
            Request create = fixture.create(way.edit().applyTo(sent));
            probes.add(fixture.probe(way.field(), "creates a document with " + way.words(), create));
        }
        if (!fixture.collection().idFields().isEmpty()) {
            Document misnamed = sent.at(DocumentPath.in(sent.path().collection(), "chosen"));
            probes.add(fixture.probe("creates a document under an id of its own choice", fixture.create(misnamed)));
        }
        List<Field> ofVariants =
                Lists.flatMap(fixture.collection().cases(), one -> DocumentSchema.stored(one.fields()));
        Lists.first(ofVariants, field -> !sent.data().entries().containsKey(field.name()))
                .ifPresent(field -> {
                    FieldPath at = FieldPath.of(field.name());
                    Document mixed = sent.with(at, fixture.author().values(sent).of(at, field));
                    probes.add(fixture.probe(
                            at, "creates a document with " + at + " of another variant", fixture.create(mixed)));
                });
        return probes.stream();
    }

    /** The least and the most that the model allows, which the rules must not refuse. */
    private static Stream<Probe> edges(Fixture fixture) {
        Document sent = fixture.sent();
        Document least = sent;
        Document most = sent;
        Document lowest = sent;
        Document highest = sent;
        for (PlacedField placed : DocumentSchema.placedIn(fixture.collection(), sent)) {
            Field field = placed.field();
            FieldPath at = placed.path();
            long limit = Conformance.limitOf(field).orElse(0);
            if (field.derived() != null
                    || field.copyOf() != null
                    || fixture.collection().idFields().contains(at)
                    || fixture.oracle().isTied(fixture.collection(), at)) {
                continue;
            }
            if (least.get(at).isPresent() && (field.optional() || Conformance.isNullable(field))) {
                least = least.with(at, field.optional() ? null : Datum.Special.NULL);
            }
            if (most.get(at).orElse(null) instanceof Datum.Text
                    && field.allowed().isEmpty()
                    && field.references() == null
                    && field.patterns().isEmpty()
                    && limit > 0
                    && limit <= LONGEST_TEXT) {
                most = most.with(at, new Datum.Text("é".repeat((int) limit / 2) + "e".repeat((int) limit % 2)));
            }
            lowest = atEnd(lowest, placed, Constraint.Range::minimum);
            highest = atEnd(highest, placed, Constraint.Range::maximum);
        }
        String what = "creates a document"
                + DocumentSchema.variantOf(fixture.collection(), sent)
                        .map(variant -> " (" + variant.name() + ")")
                        .orElse("");
        return Stream.of(
                        Map.entry(" with only what is required", least),
                        Map.entry(" with each text at its limit", most),
                        Map.entry(" with each number at its minimum", lowest),
                        Map.entry(" with each number at its maximum", highest))
                .filter(edge -> !edge.getValue().equals(sent))
                .map(edge -> fixture.probe(what + edge.getKey(), fixture.create(edge.getValue())));
    }

    /** Each is tried under the first grant that may touch its field, and in full only where no create has shown it. */
    private Stream<Probe> wrongValues(Fixture fixture) {
        Map<FieldPath, String> locks = fixture.oracle().locksOf(fixture.collection());
        List<Probe> probes = new ArrayList<>();
        for (InvalidDocuments.Invalid way : new InvalidDocuments(fixture.author(), fixture.document()).all()) {
            FieldPath field = way.edit().field();
            Optional<Way> first =
                    Lists.first(fixtures.ways(Operation.UPDATE), grant -> grant.covers(field, fixture.client()));
            if ((way.basic() || fixtures.ways(Operation.CREATE).isEmpty())
                    && locks.keySet().stream().noneMatch(field::startsWith)
                    && first.equals(Optional.of(fixture.way()))) {
                probes.add(fixture.probe(
                        way.field(), "updates a document to have " + way.words(), fixture.edit(way.edit())));
            }
        }
        return probes.stream();
    }

    /** A change that the grant does not cover is also tried along with one that it does. */
    private static Stream<Probe> changes(Fixture fixture) {
        Document document = fixture.document();
        List<Edit> edits = Lists.found(
                DocumentSchema.placedIn(fixture.collection(), document),
                placed -> fixture.author().change(document, placed.path()));
        List<Probe> probes = new ArrayList<>();
        edits.forEach(edit -> probes.add(fixture.probe(edit.field(), "changes " + edit.field(), fixture.edit(edit))));
        Map<FieldPath, String> locks = fixture.oracle().locksOf(fixture.collection());
        Predicate<FieldPath> uncovered =
                field -> !fixture.way().covers(field, fixture.client()) && !locks.containsKey(field);
        Edit allowed = Lists.first(edits, fixture::allows).orElse(null);
        Edit other = Lists.first(edits, edit -> uncovered.test(edit.field())).orElse(null);
        if (allowed != null && other != null) {
            Request both = fixture.edit(allowed, other);
            probes.add(
                    fixture.probe(other.field(), "changes " + other.field() + " along with " + allowed.field(), both));
        }
        return probes.stream();
    }

    private static Document atEnd(
            Document document, PlacedField placed, Function<Constraint.Range, @Nullable Value> end) {
        return placed.field()
                .constraint(Constraint.Range.class)
                .map(end)
                .flatMap(value -> Operands.literal(value, placed.field()))
                .filter(value -> value.isNumber() && document.hasValue(placed.path()))
                .map(value -> document.with(placed.path(), value))
                .orElse(document);
    }
}
