package dev.firedraft.checks.structure;

import dev.firedraft.checks.Advice;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.extract.ArrayToRelation;
import dev.firedraft.refactor.structure.extract.ArrayToSubcollection;
import dev.firedraft.refactor.structure.extract.MapToSubcollection;
import dev.firedraft.schema.PlacedField;
import java.util.List;
import java.util.Optional;

/** Pairs a finding with those of its fixes that can be made. */
public final class PossibleFixes {
    private PossibleFixes() {}

    /** Where none can, the finding says what stands in the way of the first. */
    public static Advice advice(Usages usages, Finding finding, List<? extends Refactoring> wanted) {
        List<Refactoring> possible = possible(usages, wanted);
        if (!possible.isEmpty() || wanted.isEmpty()) {
            return new Advice(finding, possible);
        }
        String detail = finding.detail() + " That has to be done by hand here. "
                + obstacle(usages, wanted.get(0)).orElseThrow();
        return Advice.of(finding.type().at(finding.severity(), finding.place(), finding.title(), detail));
    }

    public static List<Refactoring> possible(Usages usages, List<? extends Refactoring> wanted) {
        return wanted.stream()
                .filter(fix -> obstacle(usages, fix).isEmpty())
                .map(Refactoring.class::cast)
                .toList();
    }

    /** The ways to give each element or entry a document of its own; none for any other field. */
    static List<CheckedRefactoring> toDocuments(CollectionDef holder, PlacedField placed, boolean counted) {
        Field field = placed.field();
        if (field.type() == FieldType.ARRAY) {
            CheckedRefactoring subcollection = new ArrayToSubcollection(holder.path(), placed.path());
            return field.target().isEmpty()
                    ? List.of(subcollection)
                    : List.of(subcollection, new ArrayToRelation(holder.path(), placed.path()));
        }
        return field.type() == FieldType.MAP && field.values() != null
                ? List.of(new MapToSubcollection(holder.path(), placed.path(), counted))
                : List.of();
    }

    private static Optional<String> obstacle(Usages usages, Refactoring fix) {
        return fix instanceof CheckedRefactoring move ? move.obstacle(usages) : Optional.empty();
    }
}
