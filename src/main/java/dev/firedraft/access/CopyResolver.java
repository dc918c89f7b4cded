package dev.firedraft.access;

import static java.util.Objects.requireNonNull;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.schema.ElementCopy;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out how the rules find the source of each copy that clients write. */
final class CopyResolver {
    /** Each element is compared by itself, and this many take a third of a request's expressions. */
    private static final int MOST_ELEMENTS = 10;

    private final CollectionDef holder;
    private final Schema schema;
    private final List<Finding> findings;

    /** By the same check with no copies in it. */
    private final Map<CopyCheck, List<PlacedField>> checks = new LinkedHashMap<>();

    private CopyResolver(CollectionDef holder, Schema schema, List<Finding> findings) {
        this.holder = holder;
        this.schema = schema;
        this.findings = findings;
    }

    /** @param tested whether a grant tests a field, which is then checked whatever the model says */
    static List<CopyCheck> of(
            CollectionDef holder, Schema schema, Predicate<FieldPath> tested, List<Finding> findings) {
        CopyResolver resolver = new CopyResolver(holder, schema, findings);
        for (PlacedField placed : PlacedField.matching(holder, field -> field.copyOf() != null)) {
            CopyOf copy = requireNonNull(placed.field().copyOf());
            if ((copy.checked() || tested.test(placed.path()))
                    && !isServers(
                            holder,
                            placed.path())) { // A trigger may fill an optional copy later, but leaving it out must be
                // no way round a grant.
                CopyOf demanded = tested.test(placed.path()) ? copy.withSync(CopyOf.Sync.SNAPSHOT) : copy;
                resolver.add(
                        null,
                        new PlacedField(placed.path(), placed.field().withCopyOf(demanded)),
                        copy,
                        Optional.empty());
            }
        }
        for (ElementCopy inside : ElementCopy.allOf(holder)) {
            if (inside.copyOf().checked()
                    && !isServers(holder, inside.array().path())
                    && inside.array().field().copyOf() == null) {
                resolver.add(
                        inside.array(),
                        new PlacedField(FieldPath.of(inside.field().name()), inside.field()),
                        inside.copyOf(),
                        inside.sibling());
            }
        }
        for (PlacedField placed : PlacedField.matching(holder, field -> field.copyOf() == null && hidesCopy(field))) {
            if (!isServers(holder, placed.path())) {
                resolver.refuse(
                        placed.path(),
                        "They reach a copy in a field, or in a member of an array's element, and no deeper. Move it there.");
            }
        }
        return resolver.checks.entrySet().stream()
                .map(entry -> new CopyCheck(
                        entry.getKey().array(),
                        List.copyOf(entry.getValue()),
                        entry.getKey().original(),
                        entry.getKey().source(),
                        entry.getKey().inElement(),
                        entry.getKey().via()))
                .toList();
    }

    /** Whether an array or a map holds a checked copy where no check reaches. */
    private static boolean hidesCopy(Field field) {
        if (field.items() == null && field.values() == null && field.oneOf().isEmpty()) {
            return false;
        }
        Field element = field.element();
        return Stream.concat(
                        Stream.concat(Stream.ofNullable(field.values()), field.oneOf().stream()),
                        Stream.concat(
                                Stream.of(element.withFields(List.of())),
                                element.fields().stream().filter(member -> member.copyOf() == null)))
                .anyMatch(CopyResolver::holdsCopy);
    }

    private static boolean holdsCopy(Field field) {
        return field.constraint(CopyOf.class)
                .map(CopyOf::checked)
                .orElseGet(() -> Stream.of(
                                field.fields().stream(),
                                field.oneOf().stream(),
                                Stream.ofNullable(field.items()),
                                Stream.ofNullable(field.values()))
                        .flatMap(inner -> inner)
                        .anyMatch(CopyResolver::holdsCopy));
    }

    private static boolean isServers(CollectionDef holder, FieldPath path) {
        return holder.field(path).filter(Field::serverOnly).isPresent()
                || path.parent().filter(map -> isServers(holder, map)).isPresent();
    }

    private void add(@Nullable PlacedField array, PlacedField placed, CopyOf copy, Optional<Field> sibling) {
        CollectionDef original = schema.links().sourceOf(holder, copy).orElse(null);
        FieldPath path = array == null
                ? placed.path()
                : array.path().child(placed.field().name());
        if (original == null
                || original.field(copy.field()).filter(Field::isSharded).isPresent()) {
            refuse(path, "Its source is in no document that the model has.");
            return;
        }
        PlacedField via = copy.via()
                .field()
                .flatMap(field -> sibling.or(() -> holder.field(field)).map(found -> new PlacedField(field, found)))
                .orElse(null);
        long limit = array == null ? 0 : array.field().length().limit().orElse(Long.MAX_VALUE);
        if (limit > MOST_ELEMENTS) {
            refuse(
                    path,
                    "Rules cannot loop, so they compare elements one by one. Give the array a length limit of "
                            + MOST_ELEMENTS + " or less.");
            return;
        }
        List<IdTerm> ids = new ArrayList<>(DocumentRef.along(original.path()).segments());
        Set<Integer> inElement = new HashSet<>();
        List<Integer> open = original.path().wildcardPositions();
        for (int at : open) {
            boolean byVia = at == open.get(open.size() - 1)
                    || (via != null && via.field().type() == FieldType.REFERENCE);
            Optional<PlacedField> pointer = byVia
                    ? Optional.ofNullable(via)
                    : isShared(original.path(), at)
                            ? Optional.empty()
                            : pointerTo(original.path().atDepth((at + 1) / 2), array);
            Optional<IdTerm> id = pointer.isPresent()
                    ? idIn(pointer.get(), at)
                    : byVia
                            ? Optional.of(new IdTerm.Segment(copy.via().positionIn(holder.path())))
                            : Optional.of(ids.get(at)).filter(same -> isShared(original.path(), at));
            if (id.isEmpty()) {
                refuse(
                        path,
                        "They cannot work out " + original.path().segments().get(at) + " of " + original.path()
                                + ". Copy through one string or reference, beside a field that references each document above the source.");
                return;
            }
            ids.set(at, id.get());
            if (array != null
                    && pointer.filter(found -> array.field().element().fields().contains(found.field()))
                            .isPresent()) {
                inElement.add(at);
            }
        }
        checks.computeIfAbsent(
                        new CopyCheck(array, List.of(), original, new DocumentRef(ids), inElement, via),
                        same -> new ArrayList<>())
                .add(placed);
    }

    /** Whether both paths run through the same collections up to this id. */
    private boolean isShared(PathTemplate other, int at) {
        return at < holder.path().segments().size()
                && holder.path()
                        .atDepth((at + 1) / 2)
                        .shape()
                        .equals(other.atDepth((at + 1) / 2).shape());
    }

    /** The one field, of the element or else of the document, that references such a document. */
    private Optional<PlacedField> pointerTo(PathTemplate document, @Nullable PlacedField array) {
        Predicate<Field> points = field ->
                field.references() != null && field.references().shape().equals(document.shape());
        List<PlacedField> near = array == null
                ? List.of()
                : Lists.map(
                        Lists.filter(array.field().element().fields(), points),
                        field -> new PlacedField(FieldPath.of(field.name()), field));
        List<PlacedField> found = near.isEmpty() ? PlacedField.matching(holder, points) : near;
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    private Optional<IdTerm> idIn(PlacedField pointer, int at) {
        return IdTerm.of(pointer.path(), pointer.field(), schema.catalog())
                .map(id -> id instanceof IdTerm.ReferenceId ? new IdTerm.ReferenceId(pointer.path(), at) : id);
    }

    private void refuse(FieldPath copy, String why) {
        findings.add(FindingType.UNCHECKED_COPY.at(
                Place.of(holder.path(), copy),
                "A client can write any value as the copy " + copy,
                "The rules cannot compare it with its source. " + why
                        + " Or let a server fill it, or mark it \"checked\": false."));
    }
}
