package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a field is declared.
 *
 * @param variant the case that has it; null for a field that every document has
 * @param path an empty segment is an array's element or a map's value, and no segment at all is the document
 */
public record FieldRef(PathTemplate collection, @Nullable String variant, FieldPath path) {
    private static final String ELEMENT = "";

    /** The document itself, as what holds the top-level fields. */
    public static FieldRef top(PathTemplate collection) {
        return top(collection, null);
    }

    public static FieldRef top(PathTemplate collection, @Nullable String variant) {
        return new FieldRef(collection, variant, FieldPath.of());
    }

    /** The common field at a path or, failing that, the one in the first variant that has it. */
    public static FieldRef of(Model model, PathTemplate collection, FieldPath path) {
        FieldRef common = new FieldRef(collection, null, path);
        return common.inEveryShape(model).stream().findFirst().orElse(common);
    }

    public boolean isTop() {
        return path.segments().isEmpty();
    }

    public boolean isElement() {
        return !isTop() && path.last().equals(ELEMENT);
    }

    public FieldRef child(String name) {
        return new FieldRef(collection, variant, path.child(name));
    }

    public FieldRef element() {
        return child(ELEMENT);
    }

    public FieldRef parent() {
        return new FieldRef(collection, variant, path.parent().orElse(FieldPath.of()));
    }

    /** The field; for the document, a map of its top-level fields. */
    public Optional<Field> find(Model model) {
        Optional<Field> found = model.collection(collection).flatMap(this::document);
        for (String segment : path.segments()) {
            found = found.flatMap(holder -> inside(holder, segment));
        }
        return found;
    }

    /** The fields with this path among the common ones and in each variant. */
    public List<FieldRef> inEveryShape(Model model) {
        List<Variants.Case> cases =
                model.collection(collection).map(CollectionDef::cases).orElse(List.of());
        List<FieldRef> inCases = Lists.map(cases, shape -> new FieldRef(collection, shape.name(), path));
        return Lists.filter(
                Lists.insert(inCases, 0, new FieldRef(collection, null, path)),
                ref -> ref.find(model).isPresent());
    }

    /** Whether a path in a query or a grant leads to this field or into it, through any key of a map of data. */
    boolean isReachedBy(FieldPath used) {
        List<String> segments = path.segments();
        return segments.size() <= used.segments().size()
                && IntStream.range(0, segments.size())
                        .allMatch(i -> segments.get(i).equals(ELEMENT)
                                || segments.get(i).equals(used.segments().get(i)));
    }

    CollectionDef change(CollectionDef holder, UnaryOperator<Field> change) {
        List<Field> fields =
                changed(document(holder).orElseThrow(), path.segments(), change).fields();
        return variant == null
                ? holder.withFields(fields)
                : Parts.cases(
                        holder, shape -> shape.name().equals(variant) ? new Variants.Case(variant, fields) : shape);
    }

    private Optional<Field> document(CollectionDef holder) {
        Optional<List<Field>> fields = variant == null
                ? Optional.of(holder.fields())
                : Lists.first(holder.cases(), shape -> shape.name().equals(variant))
                        .map(Variants.Case::fields);
        return fields.map(Field.of("", FieldType.MAP)::withFields);
    }

    private static Optional<Field> inside(Field holder, String segment) {
        if (holder.type() == FieldType.ONE_OF) {
            return Lists.firstFound(holder.oneOf(), one -> inside(one, segment));
        }
        if (!segment.equals(ELEMENT)) {
            return Field.find(holder.fields(), segment);
        }
        return Optional.ofNullable(holder.type() == FieldType.ARRAY ? holder.element() : holder.values());
    }

    private static Field changed(Field holder, List<String> rest, UnaryOperator<Field> change) {
        if (rest.isEmpty()) {
            return change.apply(holder);
        }
        if (holder.type() == FieldType.ONE_OF) {
            Field one = Lists.first(
                            holder.oneOf(), each -> inside(each, rest.get(0)).isPresent())
                    .orElseThrow();
            return holder.withOneOf(
                    Lists.replace(holder.oneOf(), holder.oneOf().indexOf(one), changed(one, rest, change)));
        }
        Field old = inside(holder, rest.get(0)).orElseThrow();
        Field inner = changed(old, rest.subList(1, rest.size()), change);
        if (!rest.get(0).equals(ELEMENT)) {
            return holder.withFields(
                    Lists.replace(holder.fields(), holder.fields().indexOf(old), inner));
        }
        return holder.type() == FieldType.ARRAY ? holder.withItems(inner) : holder.withValues(inner);
    }
}
