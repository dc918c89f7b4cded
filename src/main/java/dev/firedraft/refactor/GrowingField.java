package dev.firedraft.refactor;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.Optional;
import java.util.function.Predicate;

/** Whether an array, or a map whose keys are data, has nothing to stop it. */
public final class GrowingField {
    private GrowingField() {}

    public static boolean grows(Usages usages, CollectionDef holder, FieldPath path, Field field) {
        return !usages.sizes().length(field).isBounded()
                || adder(usages, holder, path, field).isPresent();
    }

    /** A pattern that adds to a field which states no worst case, where no pattern takes anything out again. */
    public static Optional<StepRef> adder(Usages usages, CollectionDef holder, FieldPath path, Field field) {
        if (field.length().worst() != null || !field.element().allowed().isEmpty()) {
            return Optional.empty();
        }
        StepRef adder = null;
        for (StepRef ref : usages.steps(holder)) {
            if (ref.step() instanceof Step.Write write && !Steps.creates(write)) {
                if (Lists.any(
                        write.values(), set -> set.field().equals(path) && set.transform() != Transform.ARRAY_UNION)) {
                    return Optional.empty();
                }
                adder = adder == null && adds(write, path, field) ? ref : adder;
            }
        }
        return Optional.ofNullable(adder);
    }

    private static boolean adds(Step.Write write, FieldPath path, Field field) {
        if (field.type() == FieldType.ARRAY) {
            Predicate<Value> varies =
                    part -> !(part instanceof Value.Text) && part.notation().isPresent();
            return Lists.any(
                    write.values(),
                    set -> set.field().equals(path) && set.value().flatten().anyMatch(varies));
        }
        return write.namedFields().stream()
                .filter(named -> named.parent().equals(Optional.of(path)))
                .anyMatch(named -> MapKeys.isVariable(named.last()) || MapKeys.isAny(named.last()));
    }
}
