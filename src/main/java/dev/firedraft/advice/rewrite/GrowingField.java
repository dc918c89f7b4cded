package dev.firedraft.advice.rewrite;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import java.util.Optional;

/** Whether an array, or a map whose keys are data, has nothing to stop it. */
public final class GrowingField {
    private GrowingField() {}

    public static boolean grows(Survey survey, CollectionDef holder, FieldPath path, Field field) {
        return !survey.analysis().storage().sizes().length(field).isBounded()
                || adder(survey, holder, path, field).isPresent();
    }

    /** A pattern that adds to a field which states no worst case, where no pattern takes anything out again. */
    public static Optional<Visit> adder(Survey survey, CollectionDef holder, FieldPath path, Field field) {
        if (field.length().worst() != null || !field.element().allowed().isEmpty()) {
            return Optional.empty();
        }
        Visit adder = null;
        for (Visit visit : survey.visits(holder)) {
            if (visit.step() instanceof Step.Write write && !Steps.creates(write)) {
                if (Lists.any(
                        write.values(),
                        set -> set.field().equals(path) && set.transform() != Assignment.Transform.ARRAY_UNION)) {
                    return Optional.empty();
                }
                adder = adder == null && adds(write, path, field) ? visit : adder;
            }
        }
        return Optional.ofNullable(adder);
    }

    private static boolean adds(Step.Write write, FieldPath path, Field field) {
        if (field.type() == FieldType.ARRAY) {
            return Lists.any(
                    write.values(),
                    set -> set.field().equals(path)
                            && set.value()
                                    .flatten()
                                    .anyMatch(part -> !(part instanceof Value.Text)
                                            && part.notation().isPresent()));
        }
        return write.namedFields().stream()
                .filter(named -> named.parent().equals(Optional.of(path)))
                .anyMatch(named -> MapKeys.isVariable(named.last()) || MapKeys.isAny(named.last()));
    }
}
