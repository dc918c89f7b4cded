package dev.firedraft.checks;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One innermost field of a dyed model.
 *
 * @param path with {@code *} for a key that is data
 * @param nesting the top-level field, and each one inside it down to this one
 * @param origins the marks of what it copies, counts or sums
 */
record Datum(CollectionDef holder, List<String> path, List<Field> nesting, Set<String> origins) {
    private static final String ANY_KEY = "*";
    private static final int MAX_HOPS = 4;

    static List<Datum> allOf(Analysis analysis, CollectionDef holder) {
        return allOf(analysis, holder, 0);
    }

    String mark() {
        return Dye.of(nesting.get(nesting.size() - 1));
    }

    /** All that somebody who reads it learns of. */
    Set<String> shown() {
        return Stream.of(nesting.stream().map(Dye::of), origins.stream(), Stream.of(Dye.of(holder)))
                .flatMap(marks -> marks)
                .filter(mark -> !mark.isEmpty())
                .collect(toSet());
    }

    boolean isNamedBy(FieldPath named) {
        List<String> segments = named.segments();
        return IntStream.range(0, Math.min(path.size(), segments.size()))
                .allMatch(at -> path.get(at).equals(ANY_KEY) || path.get(at).equals(segments.get(at)));
    }

    boolean is(Predicate<Field> test) {
        return nesting.stream().anyMatch(test);
    }

    private static List<Datum> allOf(Analysis analysis, CollectionDef holder, int hops) {
        Variants variants = holder.variants();
        Stream<Field> fields = variants == null
                ? holder.fields().stream()
                : Stream.concat(
                        holder.fields().stream().filter(field -> !field.name().equals(variants.by())),
                        variants.cases().stream().flatMap(shape -> shape.fields().stream()));
        return fields.flatMap(field -> inside(holder, List.of(field.name()), List.of(field)))
                .map(datum -> new Datum(holder, datum.path, datum.nesting, datum.originsIn(analysis, hops)))
                .toList();
    }

    private static Stream<Datum> inside(CollectionDef holder, List<String> path, List<Field> nesting) {
        Field field = nesting.get(nesting.size() - 1);
        if (field.type() == FieldType.ARRAY) {
            return inside(holder, path, Lists.append(nesting, field.element()));
        }
        if (field.type() != FieldType.MAP || (field.fields().isEmpty() && field.values() == null)) {
            return Stream.of(new Datum(holder, path, nesting, Set.of()));
        }
        return Stream.concat(field.fields().stream(), Stream.ofNullable(field.values()))
                .flatMap(member -> inside(
                        holder,
                        Lists.append(path, member.name().isEmpty() ? ANY_KEY : member.name()),
                        Lists.append(nesting, member)));
    }

    private Set<String> originsIn(Analysis analysis, int hops) {
        Set<String> found = new TreeSet<>();
        BiConsumer<CollectionDef, FieldPath> take = (source, field) -> {
            for (Datum origin : hops < MAX_HOPS ? allOf(analysis, source, hops + 1) : List.<Datum>of()) {
                if (origin.isNamedBy(field)) {
                    found.add(origin.mark());
                    found.addAll(origin.origins);
                }
            }
        };
        for (Field field : nesting) {
            CopyOf copy = field.copyOf();
            if (copy != null) {
                analysis.links().sourceOf(holder, copy).ifPresent(source -> take.accept(source, copy.field()));
            }
            Derived derived = field.derived();
            if (derived != null) {
                derived.sourcePath().flatMap(analysis.catalog()::document).ifPresent(source -> {
                    if (derived.source() instanceof Derived.Sum sum) {
                        take.accept(source, sum.field());
                    } else {
                        found.add(Dye.of(source));
                    }
                });
            }
        }
        FanOut fanOut = holder.fanOut();
        if (fanOut != null && found.isEmpty()) {
            analysis.catalog().document(fanOut.from()).ifPresent(source -> take.accept(source, new FieldPath(path)));
        }
        found.remove("");
        return found;
    }
}
