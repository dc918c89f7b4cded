package dev.firedraft.analysis.size;

import com.google.common.collect.Maps;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Field;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** What a field's examples say of its size, where it states none. */
final class ExampleSizes {
    private ExampleSizes() {}

    /** With their mean as its typical size or length, and with their parts as examples of its elements and members. */
    static Field of(Field field) {
        if (field.examples().isEmpty()) {
            return field;
        }
        return switch (field.type()) {
            case STRING, BYTES ->
                field.allowed().isEmpty() && field.references() == null
                        ? field.withSize(measured(
                                field.size(),
                                Lists.ofType(field.examples(), Value.Text.class),
                                text -> StorageSize.utf8(text.value())))
                        : field;
            case ARRAY, VECTOR -> ofList(field, Lists.ofType(field.examples(), Value.ListOf.class));
            case MAP ->
                ofMap(field, Lists.map(Lists.ofType(field.examples(), Value.MapOf.class), Value.MapOf::entries));
            case ONE_OF -> field.withOneOf(Lists.map(field.oneOf(), one -> given(one, field.examples())));
            case INTEGER, DOUBLE, BOOLEAN, TIMESTAMP, GEOPOINT, REFERENCE -> field;
        };
    }

    private static Field ofList(Field field, List<Value.ListOf> lists) {
        return field.withLength(
                        measured(field.length(), lists, list -> list.values().size()))
                .withItems(given(field.element(), Lists.flatMap(lists, Value.ListOf::values)));
    }

    private static Field ofMap(Field field, List<Map<String, Value>> maps) {
        Field known = field.withFields(Lists.map(
                field.fields(),
                member -> given(member, Lists.found(maps, map -> Optional.ofNullable(map.get(member.name()))))));
        Field each = field.values();
        if (each == null) {
            return known;
        }
        List<Map<String, Value>> open = Lists.map(
                maps,
                map -> Maps.filterKeys(
                        map, key -> Field.find(field.fields(), key).isEmpty()));
        return known.withLength(measured(field.length(), open, Map::size))
                .withKeySize(measured(
                        field.keySize(), Lists.flatMap(open, map -> List.copyOf(map.keySet())), StorageSize::utf8))
                .withValues(given(each, Lists.flatMap(open, map -> List.copyOf(map.values()))));
    }

    private static Field given(Field part, List<Value> examples) {
        return part.withExamples(Lists.concat(part.examples(), examples));
    }

    /** The largest is the worst case, unless the model says what that is. */
    private static <T> Spread measured(Spread stated, List<T> examples, ToIntFunction<T> size) {
        if (examples.isEmpty() || stated.typical() != null) {
            return stated;
        }
        IntSummaryStatistics sizes = examples.stream().mapToInt(size).summaryStatistics();
        Spread typical = stated.withTypical(Amount.of(
                Math.round(Math.min(sizes.getAverage(), (double) stated.limit().orElse(Long.MAX_VALUE)))));
        return stated.worst() == null && stated.growthPerDay() == null
                ? typical.withWorst(new Spread.Estimate(Amount.of(sizes.getMax())))
                : typical;
    }
}
