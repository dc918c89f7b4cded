package dev.firedraft.files.model;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A step of an access pattern. One key says what kind it is, and the kind says which other keys it takes. */
final class StepFormat {
    private static final List<String> KINDS = List.of(
            "get", "query", "queryGroup", "create", "update", "set", "delete", "transaction", "batch", "effect");
    private static final List<String> COMMON_KEYS = List.of("id", "times", "forEach", "with");

    private StepFormat() {}

    static Step read(Cursor at) throws FileProblem {
        if (Lists.none(KINDS, at::has)) {
            // A misspelt kind is better reported as that than as a missing one.
            at.only(KINDS.stream().flatMap(StepFormat::keys).distinct().toList());
        }
        Cursor kind = at.get(at.oneOf(KINDS));
        at.only(keys(kind.key()).toList());
        Step.Common common = new Step.Common(
                at.get("id").textOrEmpty(),
                at.get("times").orNull(CommonFormat::amount),
                at.get("forEach").textOrEmpty(),
                at.get("with").map(ValueFormat.NOTATION::read));
        return switch (kind.key()) {
            case "get" -> ReadFormat.get(at, common);
            case "query", "queryGroup" -> ReadFormat.query(at, common);
            case "transaction" -> new Step.Atomic(Step.AtomicKind.TRANSACTION, kind.list(StepFormat::read), common);
            case "batch" -> new Step.Atomic(Step.AtomicKind.BATCH, kind.list(StepFormat::read), common);
            case "effect" -> new Step.Effect(kind.text(), common);
            default ->
                new Step.Write(
                        at.get("merge").flag()
                                ? Step.WriteKind.MERGE
                                : Step.WriteKind.valueOf(kind.key().toUpperCase(Locale.ROOT)),
                        CommonFormat.path(kind),
                        at.get("fields").list(CommonFormat::fieldPath),
                        assignments(at.get("values")),
                        common);
        };
    }

    static Json write(Step step) {
        Json.Members members = Json.object().putText("id", step.common().id());
        return step.match(
                        get -> ReadFormat.write(get, members),
                        query -> ReadFormat.write(query, members),
                        write -> members.put(
                                        Words.of(
                                                write.kind() == Step.WriteKind.MERGE
                                                        ? Step.WriteKind.SET
                                                        : write.kind()),
                                        CommonFormat.write(write.path()))
                                .putFlag("merge", write.kind() == Step.WriteKind.MERGE)
                                .putGroup("fields", Json.array(write.fields(), CommonFormat::write))
                                .putGroup("values", write(write.values())),
                        atomic -> members.put(
                                Words.of(atomic.kind()), CommonFormat.rows(atomic.steps(), StepFormat::write)),
                        effect -> members.put("effect", effect.what()))
                .putPresent("times", step.common().times(), CommonFormat::write)
                .putText("forEach", step.common().forEach())
                .putGroup("with", ValueFormat.NOTATION.write(step.common().bindings()))
                .build();
    }

    private static Stream<String> keys(String kind) {
        List<String> own = switch (kind) {
            case "get" -> ReadFormat.GET_KEYS;
            case "query", "queryGroup" -> ReadFormat.QUERY_KEYS;
            case "set" -> List.of("merge", "fields", "values");
            case "create", "update", "delete" -> List.of("fields", "values");
            default -> List.of();
        };
        return Stream.of(List.of(kind), own, COMMON_KEYS).flatMap(List::stream);
    }

    static Json.Group write(List<Assignment> values) {
        return Json.object(values, value -> value.field().toString(), StepFormat::writeAssignment);
    }

    static List<Assignment> assignments(Cursor at) throws FileProblem {
        Set<FieldPath> seen = new HashSet<>();
        return at.members(member -> {
            FieldPath field = FieldPath.parse(member.key());
            if (!seen.add(field)) {
                throw member.keyProblem("The field " + field + " is given a value twice.");
            }
            Optional<Transform> transform = transform(
                    member.node().propertyStream().map(Map.Entry::getKey).collect(toSet()));
            Cursor value = transform.isPresent() ? member.get(Words.of(transform.get())) : member;
            return new Assignment(field, transform.orElse(Transform.SET), ValueFormat.NOTATION.read(value));
        });
    }

    /** A plain value is wrapped in {@code set} only where it is a map that would read as a transform. */
    private static Json writeAssignment(Assignment assignment) {
        Json value = ValueFormat.NOTATION.write(assignment.value());
        boolean ambiguous = assignment.value() instanceof Value.MapOf map
                && transform(map.entries().keySet()).isPresent();
        return assignment.transform() == Transform.SET && !ambiguous
                ? value
                : Json.object().put(Words.of(assignment.transform()), value).build();
    }

    /** The transform that an object with exactly these keys stands for. */
    private static Optional<Transform> transform(Set<String> keys) {
        return Stream.of(Transform.values())
                .filter(transform -> keys.equals(Set.of(Words.of(transform))))
                .findFirst();
    }
}
