package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.verify.project.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A client who holds a grant writes what the fields forbid. */
record FieldProbes(Fixtures fixtures) {
    private static final int LONGEST_TEXT = 20_000;

    Stream<Probe> all() {
        List<Grant> updates = access(Operation.UPDATE);
        Stream<Probe> creates = access(Operation.CREATE).stream()
                .limit(1)
                .flatMap(grant -> variants(Operation.CREATE, grant))
                .flatMap(FieldProbes::creates);
        Stream<Probe> values = updates.stream()
                .flatMap(grant -> variants(Operation.UPDATE, grant))
                .flatMap(this::wrongValues);
        Stream<Probe> changes = updates.stream()
                .flatMap(grant -> variants(Operation.UPDATE, grant))
                .flatMap(FieldProbes::changes);
        Stream<Probe> edges = access(Operation.CREATE).stream()
                .limit(1)
                .flatMap(grant -> variants(Operation.CREATE, grant))
                .flatMap(FieldProbes::edges);
        return Stream.concat(
                edges.filter(probe -> !probe.judgement().forbids()),
                Stream.of(creates, values, changes)
                        .flatMap(probes -> probes)
                        .filter(probe -> probe.judgement().forbids()));
    }

    private List<Grant> access(Operation operation) {
        return fixtures.collection().access().of(operation);
    }

    private Stream<Fixture> variants(Operation operation, Grant grant) {
        List<Variants.Case> cases = fixtures.collection().cases();
        return cases.isEmpty()
                ? Stream.of(fixtures.of(operation, grant))
                : cases.stream().map(variant -> fixtures.of(operation, grant, null, variant));
    }

    private static Stream<Probe> creates(Fixture fixture) {
        Document sent = fixture.sent();
        Stream<Probe> spoilt = new InvalidDocuments(fixture.author(), sent)
                .all()
                .map(way -> fixture.probe(
                        way.field(),
                        "creates a document with " + way.words(),
                        create(fixture, way.edit().applyTo(sent))));
        Stream<Probe> misnamed = fixture.collection().idFields().stream()
                .limit(1)
                .map(part -> fixture.probe(
                        null,
                        "creates a document under an id of its own choice",
                        create(fixture, sent.at(DocumentPath.in(sent.path().collection(), "chosen")))));
        Stream<Probe> mixed = fixture.collection().cases().stream()
                .flatMap(variant -> DocumentSchema.stored(variant.fields()).stream())
                .filter(field -> !sent.data().entries().containsKey(field.name()))
                .limit(1)
                .map(field -> {
                    FieldPath at = FieldPath.of(field.name());
                    return fixture.probe(
                            at,
                            "creates a document with " + at + " of another variant",
                            create(
                                    fixture,
                                    sent.with(at, fixture.author().values(sent).of(at, field))));
                });
        return Stream.of(spoilt, misnamed, mixed).flatMap(probes -> probes);
    }

    /** The least and the most that the model allows, which the rules must not refuse. */
    private static Stream<Probe> edges(Fixture fixture) {
        Document sent = fixture.sent();
        Document least = sent;
        Document most = sent;
        for (PlacedField placed : DocumentSchema.placedIn(fixture.collection(), sent)) {
            Field field = placed.field();
            FieldPath at = placed.path();
            long limit = Conformance.limitOf(field).orElse(0);
            if (field.derived() != null
                    || field.copyOf() != null
                    || fixture.collection().idFields().contains(at)
                    || fixture.oracle().isTested(fixture.collection(), at)) {
                continue;
            }
            if (least.get(at).isPresent() && (field.optional() || Conformance.isNullable(field))) {
                least = least.with(at, field.optional() ? null : Datum.Special.NULL);
            }
            if (most.get(at).orElse(null) instanceof Datum.Text
                    && field.allowed().isEmpty()
                    && field.references() == null
                    && limit > 0
                    && limit <= LONGEST_TEXT) {
                most = most.with(at, new Datum.Text("é".repeat((int) limit / 2) + "e".repeat((int) limit % 2)));
            }
        }
        String what = "creates a document"
                + DocumentSchema.variantOf(fixture.collection(), sent)
                        .map(variant -> " (" + variant.name() + ")")
                        .orElse("");
        return Stream.of(
                        Map.entry(" with only what is required", least),
                        Map.entry(" with each text at its limit", most))
                .filter(edge -> !edge.getValue().equals(sent))
                .map(edge -> fixture.probe(null, what + edge.getKey(), create(fixture, edge.getValue())));
    }

    private static Request create(Fixture fixture, Document document) {
        return fixture.commit(new Write.Put(document, true));
    }

    /** Each is tried under the first grant that may touch its field, and in full only where no create has shown it. */
    private Stream<Probe> wrongValues(Fixture fixture) {
        Map<FieldPath, String> locks = fixture.oracle().locksOf(fixture.collection());
        return new InvalidDocuments(fixture.author(), fixture.document())
                .all()
                .filter(way -> (way.basic() || access(Operation.CREATE).isEmpty())
                        && locks.keySet().stream().noneMatch(way.edit().field()::startsWith))
                .filter(way -> access(Operation.UPDATE).stream()
                        .filter(grant ->
                                fixture.grants().covers(grant, way.edit().field()))
                        .findFirst()
                        .equals(Optional.of(fixture.grant())))
                .map(way -> fixture.probe(
                        way.field(), "updates a document to have " + way.words(), fixture.edit(way.edit())));
    }

    /** A change that the grant does not cover is also tried along with one that it does. */
    private static Stream<Probe> changes(Fixture fixture) {
        List<Edit> edits = DocumentSchema.placedIn(fixture.collection(), fixture.document()).stream()
                .flatMap(placed -> fixture.author().change(fixture.document(), placed.path()).stream())
                .toList();
        Stream<Probe> smuggled = edits.stream()
                .filter(edit -> !fixture.oracle()
                        .of(fixture.client(), fixture.edit(edit), fixture.data())
                        .forbids())
                .limit(1)
                .flatMap(allowed -> edits.stream()
                        .filter(edit -> !fixture.grants().covers(fixture.grant(), edit.field())
                                && !fixture.oracle()
                                        .locksOf(fixture.collection())
                                        .containsKey(edit.field()))
                        .limit(1)
                        .map(edit -> fixture.probe(
                                edit.field(),
                                "changes " + edit.field() + " along with " + allowed.field(),
                                fixture.commit(Write.update(fixture.document().path(), allowed)
                                        .and(edit)))));
        return Stream.concat(
                edits.stream().map(edit -> fixture.probe(edit.field(), "changes " + edit.field(), fixture.edit(edit))),
                smuggled);
    }
}
