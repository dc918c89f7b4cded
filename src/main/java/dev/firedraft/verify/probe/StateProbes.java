package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Operands;
import dev.firedraft.sample.States;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A client who holds a grant writes something else than it sets, or than a life cycle starts with. */
record StateProbes(Fixtures fixtures) {
    private static final int MOST_VALUES = 8;

    Stream<Probe> all() {
        return Stream.concat(
                        fixtures.holders(Operation.CREATE).flatMap(this::creates),
                        fixtures.holders(Operation.UPDATE).flatMap(this::updates))
                .filter(Probe::isForbidden);
    }

    private Stream<Probe> creates(Fixture fixture) {
        States states = new States(fixtures.oracle().schema(), fixture.collection());
        Document sent = fixture.sent();
        List<FieldPath> fields = Lists.union(
                Lists.map(Lists.concat(states.fields(), states.filledLater()), PlacedField::path),
                Lists.map(fixture.due(), Edit::field));
        return fields.stream()
                .flatMap(at -> others(fixture, sent, at).entrySet().stream()
                        .map(other -> fixture.probe(
                                at,
                                "creates a document with " + other.getKey(),
                                fixture.create(sent.with(at, other.getValue())))));
    }

    private Stream<Probe> updates(Fixture fixture) {
        List<Probe> probes = new ArrayList<>();
        Document old = fixture.document();
        Write.Patch honest = fixture.patch(List.of());
        for (Edit due : fixture.due()) {
            FieldPath at = due.field();
            if (honest.edits().size() > 1) {
                probes.add(fixture.probe(
                        at,
                        "leaves " + at + " as it is",
                        fixture.commit(new Write.Patch(
                                old.path(),
                                Lists.filter(
                                        honest.edits(), edit -> !edit.field().equals(at)),
                                false))));
            }
            if (due.transform() == Transform.INCREMENT && due.value() != null) {
                probes.add(fixture.probe(
                        at,
                        "moves " + at + " twice as far",
                        fixture.edit(Edit.increment(at, due.value().plus(due.value())))));
            }
        }
        List<FieldPath> states =
                Lists.map(new States(fixtures.oracle().schema(), fixture.collection()).fields(), PlacedField::path);
        for (FieldPath at : Lists.union(Lists.map(fixture.due(), Edit::field), states)) {
            others(fixture, honest.applyTo(old), at)
                    .forEach((words, value) ->
                            probes.add(fixture.probe(at, "writes " + words, fixture.edit(Edit.set(at, value)))));
        }
        return probes.stream();
    }

    /** Each value of an enum, or else one other than the document has, by its words. */
    private static Map<String, Datum> others(Fixture fixture, Document honest, FieldPath at) {
        Map<String, Datum> others = new LinkedHashMap<>();
        DocumentSchema.fieldAt(fixture.collection(), honest, at).ifPresent(field -> {
            Lists.take(field.allowed(), MOST_VALUES)
                    .forEach(value -> Operands.literal(value, field)
                            .ifPresent(found -> others.put(at + " = " + value.describe(), found)));
            if (others.isEmpty()) {
                fixture.author()
                        .other(honest, at, field)
                        .ifPresent(value -> others.put("its own choice of " + at, value));
            }
        });
        return others;
    }
}
